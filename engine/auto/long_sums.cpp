#include <amk/encoders/cardinality/shape.hpp>
#include <amk/encoders/weighted/normal_form.hpp>
#include <amk/engine/auto/long_sums.hpp>
#include <amk/problems/random.hpp>

#include <algorithm>
#include <unordered_map>

namespace amk {
namespace {

constexpr std::size_t most_long_sums = 3;
/// Shorter constraints have too few orders to differ much.
constexpr std::size_t shortest_aligned = 6;

/// 0 for a constraint that no probe could improve.
std::size_t counted_length(const Constraint& constraint) {
  return constraint.guard || Shape::of(constraint).within(1) ? 0 : constraint.literals.size();
}

std::size_t counted_length(const WeightedConstraint& constraint) {
  const bool is_equality = constraint.at_least == constraint.at_most;
  return constraint.guard || is_equality ? 0 : constraint.terms.size();
}

/// False, with nothing added, if the constraint can never hold.
bool add_sides(const WeightedConstraint& constraint, std::vector<LongSum>& sums) {
  PositiveSum sum;
  sum.assign(constraint);
  if (sum.impossible()) return false;
  if (sum.at_most < sum.total) sums.push_back({sum.terms, sum.at_most});
  if (sum.at_least == 0) return true;
  for (WeightedLit& term : sum.terms) term.literal = ~term.literal;
  sums.push_back({std::move(sum.terms), sum.total - sum.at_least});
  return true;
}

bool add_sides(const Constraint& constraint, std::vector<LongSum>& sums) {
  std::vector<WeightedLit> terms;
  for (const Lit literal : constraint.literals) terms.push_back({1, literal});
  return add_sides(WeightedConstraint{terms, constraint.at_least, constraint.at_most}, sums);
}

template <class List>
void split(const List& constraints, std::size_t shortest, List& rest, std::vector<LongSum>& sums) {
  for (std::size_t index = 0; index < constraints.size(); ++index) {
    const auto constraint = constraints[index];
    if (counted_length(constraint) < shortest || !add_sides(constraint, sums)) rest.add(constraint);
  }
}

/// The same for any order and any signs.
std::uint64_t hash_of_variables(std::span<const Lit> literals) {
  std::uint64_t hash = 0;
  for (const Lit literal : literals)
    hash += Random(static_cast<std::uint64_t>(literal.var().number())).next();
  return hash;
}

}  // namespace

std::optional<SplitModel> split_off_long_sums(const Model& model, bool weighted_too,
                                              std::size_t least_length) {
  std::vector<std::size_t> lengths;
  lengths.reserve(model.constraints.size() + model.weighted.size());
  for (std::size_t index = 0; index < model.constraints.size(); ++index)
    lengths.push_back(counted_length(model.constraints[index]));
  for (std::size_t index = 0; index < model.weighted.size(); ++index)
    lengths.push_back(weighted_too ? counted_length(model.weighted[index]) : 0);
  // With nothing else in the model, there is nothing to learn about a sum.
  if (lengths.empty() || lengths.size() + model.clauses.clauses() == 1) return std::nullopt;
  const std::size_t longest = std::ranges::max(lengths);
  const auto count_from = [&](std::size_t least) {
    return static_cast<std::size_t>(
        std::ranges::count_if(lengths, [&](auto n) { return n >= least; }));
  };
  std::size_t shortest = std::max(least_length, longest / 2);
  if (count_from(shortest) > most_long_sums && count_from(longest) == 1) shortest = longest;
  if (count_from(shortest) == 0 || count_from(shortest) > most_long_sums) return std::nullopt;

  SplitModel parts;
  parts.rest.variables = model.variables;
  parts.rest.clauses.add_clauses(model.clauses.words());
  split(model.constraints, shortest, parts.rest.constraints, parts.sums);
  split(model.weighted, weighted_too ? shortest : std::numeric_limits<std::size_t>::max(),
        parts.rest.weighted, parts.sums);
  if (parts.sums.empty()) return std::nullopt;
  return parts;
}

std::optional<Model> with_aligned_counters(const Model& model) {
  std::optional<Model> aligned;
  std::unordered_map<std::uint64_t, std::span<const Lit>> first_with_hash;
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    const std::span literals = model.constraints[index].literals;
    if (literals.size() < shortest_aligned) continue;
    const std::span first =
        first_with_hash.emplace(hash_of_variables(literals), literals).first->second;
    if (std::ranges::equal(literals, first, {}, &Lit::var, &Lit::var)) continue;
    // Two sets with one hash would only get an odd order.
    std::unordered_map<int, std::size_t> rank;
    for (const Lit literal : first) rank.emplace(literal.var().number(), rank.size());
    if (!aligned) aligned = model;
    std::ranges::stable_sort(aligned->constraints.literals_of(index), {},
                             [&](Lit literal) { return rank[literal.var().number()]; });
  }
  return aligned;
}

}  // namespace amk
