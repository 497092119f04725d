find_package(benchmark REQUIRED)
find_package(Boost CONFIG REQUIRED COMPONENTS iostreams)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(LibLZMA REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
find_library(AMK_GMP_LIBRARY gmp REQUIRED)
find_library(AMK_ZSTD_LIBRARY zstd REQUIRED)

# CaDiCaL, Clp and older Z3 ship no CMake files. The header is taken from the library's own prefix,
# as a mixture of two versions would link silently.
function(amk_find_solver name header)
  find_library(AMK_${name}_LIBRARY ${name} REQUIRED)
  string(REGEX REPLACE "^(.*)/lib(64)?/.*$" "\\1" prefix "${AMK_${name}_LIBRARY}")
  find_path(AMK_${name}_INCLUDE_DIR ${header} PATHS ${prefix}/include NO_DEFAULT_PATH REQUIRED)
  add_library(solver::${name} UNKNOWN IMPORTED)
  set_target_properties(solver::${name} PROPERTIES
    IMPORTED_LOCATION ${AMK_${name}_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${AMK_${name}_INCLUDE_DIR})
endfunction()
amk_find_solver(cadical cadical.hpp)
amk_find_solver(z3 z3++.h)

# Debian's shared Clp brings in whichever BLAS is installed. OpenBLAS starts threads and maps much
# memory in every process, which adds several milliseconds to each start. So programs
# take the archives where there are all of them; those cannot go into Python's extension.
amk_find_solver(Clp coin/ClpSimplex.hpp)
amk_find_solver(CoinUtils coin/CoinPackedMatrix.hpp)
cmake_path(GET AMK_Clp_LIBRARY PARENT_PATH clp_folder)
set(clp_archives libClp.a libCoinUtils.a lapack/liblapack.a blas/libblas.a)
list(TRANSFORM clp_archives PREPEND ${clp_folder}/)
set(links_archives "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>")
foreach(archive ${clp_archives})
  if(NOT EXISTS ${archive})
    set(links_archives 0)
  endif()
endforeach()
add_library(solver::lp INTERFACE IMPORTED)
target_include_directories(solver::lp INTERFACE ${AMK_Clp_INCLUDE_DIR})
target_link_libraries(solver::lp INTERFACE "$<$<NOT:${links_archives}>:solver::Clp;solver::CoinUtils>")
foreach(library ${clp_archives} -l:libgfortran.so.5 bz2 ZLIB::ZLIB)
  target_link_libraries(solver::lp INTERFACE "$<${links_archives}:${library}>")
endforeach()

# The first python3 on the PATH need not be the one that has the packages.
function(amk_has_report_packages result candidate)
  execute_process(COMMAND ${candidate} -P -c "import jinja2, matplotlib, scipy"
    RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(AMK_PYTHON python3 HINTS /usr/bin VALIDATOR amk_has_report_packages
  DOC "Python 3.11 or later, with Jinja2, Matplotlib and SciPy")
if(NOT AMK_PYTHON)
  message(FATAL_ERROR "No python3 (3.11 or later) has Jinja2, Matplotlib and SciPy. "
    "./run build installs them; -DAMK_PYTHON=PATH names an interpreter.")
endif()
