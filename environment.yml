name: probability-with-dice
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - pip
  # The very versions that `make` installs. conda-forge's own choice of theme differs.
  - pip:
      - --requirement requirements.txt
      - --editable .
