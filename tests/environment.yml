# What only the tests and the linters need. `./dev` installs requirements.txt into it.
name: headwater-tests
channels:
  - conda-forge
dependencies:
  - nodejs=22
  - nvim=0.12
  - pip
  - postgresql=18
  - python=3.12
