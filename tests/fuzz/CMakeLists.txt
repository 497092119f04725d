# Each *_fuzz.cpp is a libFuzzer program, built by the `fuzz` preset. docs/models.md tells how to
# run them.
add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  if(AMK_FUZZ)
    amk_program(${name} encoders ${source})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    # Other builds only compile them, which keeps them from rotting.
    add_library(${name} OBJECT)
    amk_sources(${name} encoders ${source})
  endif()
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE amk_problems)
  add_dependencies(fuzzers ${name})
endforeach()
