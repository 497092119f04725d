#include <amk/encoders/cardinality/shape.hpp>
#include <amk/engine/auto.hpp>
#include <amk/problems/random.hpp>

#include <algorithm>
#include <unordered_map>

namespace amk {
namespace {

/// The same for any order and any signs.
std::uint64_t hash_of_variables(std::span<const Lit> literals) {
  std::uint64_t hash = 0;
  for (const Lit literal : literals)
    hash += Random(static_cast<std::uint64_t>(literal.var().number())).next();
  return hash;
}

}  // namespace

CounterChoice choose_counter(std::int64_t n, std::int64_t k, const Tuning::Counters& tuning) {
  static const Encoding& compact = find_encoding("Compact");
  static const Encoding& totalizer = find_encoding("Totalizer");
  if (n <= tuning.few_literals || k >= n - 1) return {&compact, "a few plain clauses say it"};
  if (k == 1 && n > tuning.longest_counted_at_most_one)
    return {&compact, "a long at-most-one needs far fewer variables as a grid"};
  if (std::min(k, n - k) > tuning.widest_totalizer)
    return {&compact, "a totalizer would be several times as large"};
  return {&totalizer, "its partial counts give the solver short lemmas, at a modest size"};
}

bool are_totalizers_affordable(const Model& model, std::uint64_t max_literals,
                               const Tuning::Counters& tuning) {
  std::uint64_t literals = 0;
  for (const Constraint row : model.constraints) {
    const Shape shape = Shape::of(row);
    if (shape.trivial()) continue;
    for (const std::int64_t k : {shape.most_true(), shape.most_false()}) {
      if (choose_counter(shape.n, k, tuning).encoding == &default_encoding()) continue;
      literals += static_cast<std::uint64_t>(3 * shape.n * (std::min(k, shape.n - k) + 4));
    }
  }
  const std::uint64_t room = max_literals - std::min(max_literals, model.clauses.literals());
  return literals <= std::min(room / 2, tuning.most_totalizer_literals);
}

std::optional<Model> with_aligned_counters(const Model& model, const Tuning::Counters& tuning) {
  std::optional<Model> aligned;
  std::unordered_map<std::uint64_t, std::span<const Lit>> first_with_hash;
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    const std::span literals = model.constraints[index].literals;
    if (literals.size() < tuning.shortest_aligned) continue;
    const std::span first =
        first_with_hash.emplace(hash_of_variables(literals), literals).first->second;
    if (std::ranges::equal(literals, first, {}, &Lit::var, &Lit::var)) continue;
    // Two sets with one hash would only get an odd order.
    std::unordered_map<int, std::size_t> rank;
    for (const Lit literal : first) rank.emplace(literal.var().number(), rank.size());
    if (!aligned) aligned = model;
    std::ranges::stable_sort(aligned->constraints.items_of(index), {},
                             [&](Lit literal) { return rank[literal.var().number()]; });
  }
  return aligned;
}

}  // namespace amk
