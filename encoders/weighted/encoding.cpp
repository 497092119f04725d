#include <amk/cnf/names.hpp>
#include <amk/encoders/weighted/encoding.hpp>

#include <vector>

namespace amk {
namespace weighted {

// Each is defined in the file of its name.
extern const WeightedEncoding bdd, seq_counter, totalizer, gen_totalizer, mod_totalizer, watchdog,
    sorter, adder;

namespace {

std::vector<WeightedEncoding> entries_with(auto WeightedEncoding::* maker) {
  std::vector table{bdd,           seq_counter, totalizer, gen_totalizer,
                    mod_totalizer, watchdog,    sorter,    adder};
  std::erase_if(table, [&](const WeightedEncoding& entry) { return entry.*maker == nullptr; });
  return table;
}

}  // namespace
}  // namespace weighted

std::span<const WeightedEncoding> weighted_encodings() {
  static const auto entries = weighted::entries_with(&WeightedEncoding::make_scheme);
  return entries;
}

std::span<const IncrementalEncoding> incremental_encodings() {
  static const auto entries = weighted::entries_with(&WeightedEncoding::make_bound_scheme);
  return entries;
}

const WeightedEncoding& find_weighted_encoding(std::string_view name) {
  return find_by_name(weighted_encodings(), name, "weighted encoding");
}

const IncrementalEncoding& find_incremental_encoding(std::string_view name) {
  return find_by_name(incremental_encodings(), name, "objective encoding");
}

const WeightedEncoding& smallest_weighted_encoding() {
  static const WeightedEncoding& adder = find_weighted_encoding("Adder");
  return adder;
}

}  // namespace amk
