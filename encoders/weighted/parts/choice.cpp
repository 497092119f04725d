#include <amk/encoders/weighted/encoder.hpp>
#include <amk/encoders/weighted/parts/choice.hpp>
#include <amk/encoders/weighted/parts/sum_sets.hpp>

#include <string>

namespace amk::weighted {
namespace {

/// Arc consistency is worth this many times the clauses of sorters.
constexpr std::uint64_t price_of_strength = 2;
/// Past this many clauses, sorters give way to adders.
constexpr std::uint64_t most_for_sorters = 2'000'000;

}  // namespace

Choice::Planned Choice::plan(const NormalForm& sum) {
  const Planned planned = named_ ? plan_with(*named_, sum, max_weighted_clauses) : choose(sum);
  if (planned.clauses > max_weighted_clauses) refuse(planned.encoding->name);
  return planned;
}

Choice::Planned Choice::plan_with(const WeightedEncoding& encoding, const NormalForm& sum,
                                  std::uint64_t effort) {
  std::unique_ptr<Scheme>& scheme = schemes_[&encoding];
  if (!scheme) {
    scheme =
        encoding.make_scheme ? encoding.make_scheme() : encoding.make_named_scheme(encoding.name);
  }
  return {&encoding, scheme.get(), scheme->plan(sum, effort)};
}

Choice::Planned Choice::choose(const NormalForm& sum) {
  static const WeightedEncoding& by_diagram = find_weighted_encoding("Bdd");
  static const WeightedEncoding& by_tree = find_weighted_encoding("GenTotalizer");
  static const WeightedEncoding& by_sorters = find_weighted_encoding("Sorter");

  const Planned sorters = plan_with(by_sorters, sum, most_for_sorters);
  const std::uint64_t allowance = price_of_strength * std::min(sorters.clauses, most_for_sorters);
  const Planned diagram = plan_with(by_diagram, sum, 2 * allowance);
  const Planned tree = plan_with(by_tree, sum, 2 * std::min(allowance, diagram.clauses));
  const Planned& strong = tree.clauses < diagram.clauses ? tree : diagram;
  if (strong.clauses <= allowance) return strong;
  if (sorters.clauses <= most_for_sorters) return sorters;
  return plan_with(smallest_weighted_encoding(), sum, max_weighted_clauses);
}

void refuse(std::string_view encoding) {
  throw TooLarge("a weighted constraint is too large for " + std::string(encoding) +
                 ": the limits are " + std::to_string(max_weighted_clauses) + " clauses and " +
                 std::to_string(max_distinct_sums) +
                 " values of a partial sum; choose another encoding");
}

}  // namespace amk::weighted
