#include <tests/fuzz/model_properties.hpp>

/// The opening comment sends every input to the reader of both dialects of LP.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  amk::test::check_reading("\\\n" + std::string(data, size));
  return 0;
}
