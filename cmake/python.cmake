# The Python package. It can be imported from build/python, and setup.py installs it into a wheel.

set(Python_EXECUTABLE ${AMK_PYTHON})
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

set(package_in_build ${PROJECT_BINARY_DIR}/python/amk)
Python_add_library(amk_python MODULE WITH_SOABI)
amk_sources(amk_python python python/*.cpp)
target_link_libraries(amk_python PRIVATE amk_engine pybind11::headers)
set_target_properties(amk_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package_in_build} CXX_VISIBILITY_PRESET hidden)
# Our CaDiCaL must not meet another in the same process, such as PySAT's.
target_link_options(amk_python PRIVATE LINKER:--exclude-libs,ALL)
target_compile_options(amk_python PRIVATE $<$<CONFIG:Release>:-O1>)

add_custom_target(python_package DEPENDS amk_python amk bench_amk bench_hidato)

file(GLOB modules CONFIGURE_DEPENDS python/amk/*.py python/amk/*.pyi python/amk/py.typed)
file(MAKE_DIRECTORY ${package_in_build})
foreach(path ${modules} ${PROJECT_BINARY_DIR}/bin)
  cmake_path(GET path FILENAME name)
  file(CREATE_LINK ${path} ${package_in_build}/${name} SYMBOLIC)
endforeach()

# Within the package, the programs and the report lie as they do in any prefix.
set(only_for_wheel COMPONENT wheel EXCLUDE_FROM_ALL)
install(TARGETS amk_python DESTINATION . ${only_for_wheel})
install(TARGETS amk bench_amk bench_hidato DESTINATION bin ${only_for_wheel})
install(DIRECTORY plots DESTINATION share/amk ${only_for_wheel} PATTERN __pycache__ EXCLUDE)

amk_program(bench_formula bench bench/main/bench_formula.cpp)
target_link_libraries(bench_formula PRIVATE amk_encoders benchmark::benchmark)
