name: probability-with-dice
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - jupyter-book>=1.0.4,<2
  - jupyterlab>=4.4
  - numpy
  - scipy
  - matplotlib
  - sympy
  - lark
  - charset-normalizer
  - nbval
  - nbconvert
  - hatchling>=1.27
  - hypothesis
  - pypdf
  - pytest
  - pip
  - pip:
      - icepool
      - jupyterlite-core>=0.8,<0.9
      - jupyterlite-pyodide-kernel>=0.8,<0.9
      - playwright
      - sphinx-mathjax-offline
      - sphinx-revealjs>=3.2,<4
      - --editable .
