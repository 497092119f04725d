#include <tests/fuzz/model_properties.hpp>

/// The opening line sends every input to the reader of MPS. In fixed columns, blanks count.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  amk::test::check_reading("NAME\n" + std::string(data, size), /*blanks_count=*/true);
  return 0;
}
