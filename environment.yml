name: probability-with-dice
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.15  # Some of the pinned versions have no wheels for a later one.
  - pip
  # The very versions that `make` installs. conda-forge's own choice of theme differs.
  - pip:
      - --requirement requirements.txt
      - --editable .
