set(build_info ${PROJECT_BINARY_DIR}/build_info.cpp)
add_custom_target(amk_build_info BYPRODUCTS ${build_info} VERBATIM COMMAND ${CMAKE_COMMAND}
  -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -DOUTPUT=${build_info} -DVERSION=${PROJECT_VERSION}
  -DBUILD_TYPE=$<CONFIG> -DPYTHON=${AMK_PYTHON}
  "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
  -P ${PROJECT_SOURCE_DIR}/cmake/build_info.cmake)

amk_library(amk_support support support/*.cpp)
target_sources(amk_support PRIVATE ${build_info})
set_source_files_properties(${build_info} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(amk_support PUBLIC fmt::fmt PRIVATE CLI11::CLI11 ZLIB::ZLIB)

# LINK_ONLY keeps the headers of encoders/ from the folders that may not use them.
amk_library(amk_problems problems problems/hidato/*.cpp problems/readers/*.cpp
  problems/workloads/*.cpp problems/flatzinc/*.cpp)
target_link_libraries(amk_problems PUBLIC fmt::fmt PRIVATE Boost::iostreams LibLZMA::LibLZMA ${AMK_ZSTD_LIBRARY}
  INTERFACE $<LINK_ONLY:amk_encoders>)

amk_library(amk_solvers solvers solvers/*.cpp)
target_link_libraries(amk_solvers PUBLIC amk_support solver::z3 PRIVATE solver::cadical solver::lp
  INTERFACE $<LINK_ONLY:amk_encoders>)

amk_library(amk_hidato_encoders encoders encoders/hidato/*.cpp encoders/hidato/*/*.cpp)
target_link_libraries(amk_hidato_encoders PUBLIC amk_problems solver::z3)

amk_library(amk_integer_encoders encoders encoders/integer/*.cpp)
target_link_libraries(amk_integer_encoders PUBLIC amk_problems)

amk_library(amk_search search search/*.cpp search/*/*.cpp)
target_link_libraries(amk_search PUBLIC amk_problems amk_solvers)

amk_library(amk_simplify simplify simplify/*.cpp)
target_link_libraries(amk_simplify PUBLIC amk_search)

amk_library(amk_engine engine engine/*.cpp engine/*/*.cpp)
target_link_libraries(amk_engine PUBLIC amk_hidato_encoders amk_integer_encoders amk_simplify)

amk_library(amk_bench bench bench/cases/*.cpp bench/google/*.cpp bench/measure/*.cpp
  bench/compare/*.cpp bench/results/*.cpp bench/study/*.cpp)
target_link_libraries(amk_bench PUBLIC amk_engine nlohmann_json::nlohmann_json
  PRIVATE benchmark::benchmark)

amk_program(amk cli cli/*.cpp)
target_link_libraries(amk PRIVATE amk_bench Boost::headers ${AMK_GMP_LIBRARY})
foreach(program bench_amk bench_hidato)
  amk_program(${program} bench bench/main/${program}.cpp)
  target_link_libraries(${program} PRIVATE amk_bench)
endforeach()

amk_program(bench_read bench bench/main/bench_read.cpp)
target_link_libraries(bench_read PRIVATE amk_engine benchmark::benchmark solver::cadical)

amk_program(bench_weighted bench bench/main/bench_weighted.cpp)
target_link_libraries(bench_weighted PRIVATE amk_encoders amk_problems amk_support)

add_custom_target(programs DEPENDS amk bench_amk bench_hidato)

# What is timed lies in the libraries above. The rest builds in half the time this way.
foreach(target amk_support amk_bench amk)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-O0>)
endforeach()

# The programs look for the Python package in ../share/amk, in the build tree as once installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/amk)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/plots ${PROJECT_BINARY_DIR}/share/amk/plots SYMBOLIC)
