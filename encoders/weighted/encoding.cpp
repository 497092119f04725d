#include <amk/cnf/names.hpp>
#include <amk/encoders/weighted/encoding.hpp>

#include <array>

namespace amk {
namespace weighted {

// Each is defined in the file of its name.
extern const WeightedEncoding bdd, seq_counter, gen_totalizer, mod_totalizer, watchdog, sorter,
    adder;

}  // namespace weighted

std::span<const WeightedEncoding> weighted_encodings() {
  using namespace weighted;
  static const std::array table{bdd,      seq_counter, gen_totalizer, mod_totalizer,
                                watchdog, sorter,      adder};
  return table;
}

const WeightedEncoding& find_weighted_encoding(std::string_view name) {
  return find_by_name(weighted_encodings(), name, "weighted encoding");
}

const WeightedEncoding& smallest_weighted_encoding() {
  static const WeightedEncoding& adder = find_weighted_encoding("Adder");
  return adder;
}

}  // namespace amk
