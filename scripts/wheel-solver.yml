# The CaDiCaL that ./run wheel puts into the wheel. Debian's is years older.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cadical=3
