#include <amk/problems/integer/tighten.hpp>

#include <tests/fuzz/model_properties.hpp>

/// The opening declaration sends every input to the reader of FlatZinc.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string text = "predicate p();\n" + std::string(data, size);
  amk::test::check_reading(text);
  amk::tightened_domains(amk::test::read_text(text).model.integers);
  return 0;
}
