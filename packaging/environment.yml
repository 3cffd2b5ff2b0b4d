# Everything that Zoopraxis builds with, from conda-forge, for Linux systems without apt and for macOS.
# docs/install.md has the commands.
name: zoopraxis
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx >=22
  - cmake >=4.4
  - ninja
  - pkg-config
  - qt6-main
  - openscenegraph
  - libode
  - eigen
  - libhwy
  - tbb-devel
  - libboost-devel
  - tomlplusplus
  - libsqlite
  - cli11
  - nlohmann_json
  - fmt
  - tinyxml2
  - muparser
  - assimp
  - giflib
  - python
  - pybind11
  - numpy
