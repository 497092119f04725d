find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

add_custom_target(unit_tests)

function(amk_test name library)
  amk_program(${name} cli ${ARGN})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${name} PRIVATE AMK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Optimising the tests themselves costs more time than it saves.
  target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  target_link_libraries(${name} PRIVATE ${library} GTest::gtest_main GTest::gmock rapidcheck)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(unit_tests ${name})
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

amk_test(test_encoders amk_solvers cnf/*.cpp encoders/*/*.cpp)

foreach(example shifts knapsack feed_solver)
  amk_program(${example} encoders ../examples/${example}.cpp)
  target_link_libraries(${example} PRIVATE amk::encoders)
  set_target_properties(${example} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
target_link_libraries(feed_solver PRIVATE solver::cadical)

amk_test(test_harness amk_bench solvers/*.cpp engine/*.cpp bench/*.cpp problems/workloads/*.cpp)
target_link_libraries(test_harness PRIVATE solver::cadical)

amk_test(test_readers amk_problems problems/readers/*.cpp)
target_link_libraries(test_readers PRIVATE Boost::iostreams ${AMK_ZSTD_LIBRARY})

amk_test(test_integers amk_engine integer/*.cpp)

amk_test(test_hidato amk_bench hidato/*.cpp)

add_subdirectory(fuzz)
