# Current solvers, and everything else the project needs, without root: `./run --current report`.
name: amk
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cadical=3
  - libz3=5
  - coin-or-clp
  - benchmark
  - fmt
  - nlohmann_json
  - cli11
  - libboost-devel
  - gmp
  - zlib
  - liblzma-devel
  - zstd
  - gtest
  - gmock
  - rapidcheck
  - gxx=14
  - cmake
  - ninja
  - python=3.13
  - scipy
  - matplotlib-base
  - jinja2
  - pytest
  - pytest-xdist
  - pybind11
  - pip
  - setuptools
  - wheel
