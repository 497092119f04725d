#include <tests/fuzz/model_properties.hpp>

/// Each input is read as WCNF of both kinds: after a hard clause, and after the header's start.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  amk::test::check_reading("h 1 0\n" + std::string(data, size));
  amk::test::check_reading("p wcnf 3 4 " + std::string(data, size));
  return 0;
}
