cmake_minimum_required(VERSION 3.25)
project(amk VERSION 1.2.0 LANGUAGES CXX
  DESCRIPTION "Measures which at-most-k encoding a SAT solver prefers")

# A project that takes amk::encoders through FetchContent needs no solver.
option(AMK_PROGRAMS "Build amk, bench_amk and bench_hidato" ${PROJECT_IS_TOP_LEVEL})
option(AMK_PYTHON_PACKAGE "Build the Python package, as the tests also do" OFF)
option(AMK_TESTS "Build the tests" OFF)

include(cmake/targets.cmake)

# The installed library: the parts of three folders that need the standard library alone.
amk_library(amk_encoders encoders encoders/cardinality/*.cpp encoders/cardinality/*/*.cpp
  encoders/weighted/*.cpp encoders/weighted/*/*.cpp)
foreach(folder cnf problems)
  add_library(amk_${folder}_objects OBJECT)
  amk_sources(amk_${folder}_objects ${folder} ${folder}/*.cpp)
  target_sources(amk_encoders PRIVATE $<TARGET_OBJECTS:amk_${folder}_objects>)
endforeach()
amk_sources(amk_problems_objects problems problems/integer/*.cpp)
target_include_directories(amk_encoders INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include/encoders>)
add_library(amk::encoders ALIAS amk_encoders)
set_target_properties(amk_encoders PROPERTIES EXPORT_NAME encoders)
# An object for each file, so that a user's program links only what it calls.
if(NOT CMAKE_BUILD_TYPE STREQUAL Sanitize)
  set_target_properties(amk_encoders amk_cnf_objects amk_problems_objects PROPERTIES UNITY_BUILD OFF)
endif()

if(AMK_PROGRAMS)
  include(cmake/dependencies.cmake)
  include(cmake/programs.cmake)
  include(cmake/minizinc.cmake)
endif()
if(AMK_PROGRAMS AND (AMK_PYTHON_PACKAGE OR AMK_TESTS))
  include(cmake/python.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()
if(AMK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
