#include <amk/cnf/names.hpp>
#include <amk/encoders/integer/encoding.hpp>

#include <array>

namespace amk {

std::span<const IntegerEncoding> integer_encodings() {
  using namespace integer;
  static const std::array table{direct, order, binary, mixed_radix};
  return table;
}

const IntegerEncoding& find_integer_encoding(std::string_view name) {
  return find_by_name(integer_encodings(), name, "integer encoding");
}

}  // namespace amk
