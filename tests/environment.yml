# What only the tests and the linters need. `./dev` installs requirements.txt into it.
name: headwater-tests
channels:
  - conda-forge
dependencies:
  - nodejs=22
  - pip
  - postgresql=18
  - python=3.12
