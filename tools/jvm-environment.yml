# The engines that need Java. `python3 -m tools.with_jvm` installs them; CI does not.
name: headwater-jvm
channels:
  - conda-forge
dependencies:
  - openjdk=17
  - pyspark=4.1.2
  - python=3.12
  - trino-server=434
