#include <amk/engine/search/dual_lp.hpp>
#include <amk/engine/search/priced_sum.hpp>

#include <cmath>

namespace amk {
namespace {

/// Visiting this many entries of a linear program takes about as long as a conflict.
constexpr std::uint64_t visits_per_conflict = 30'000;
constexpr double nearly_whole = 0.01;
/// Up to here a double holds whole numbers exactly, and no sum of products can overflow 128 bits.
constexpr double largest_number = 0x1p45;

/// Rows over literals, each "the sum is `bound` or more", or exactly that.
class Rows {
 public:
  explicit Rows(const Model& model) {
    model.clauses.for_each_clause([&](auto clause) { add_count(clause, 1, false); });
    std::vector<Lit> negated;
    for (std::size_t index = 0; index < model.constraints.size(); ++index) {
      const auto [literals, at_least, at_most, guard] = model.constraints[index];
      if (guard) continue;
      add_count(literals, at_least, at_least == at_most);
      if (at_least == at_most || at_most < 0) continue;
      negated.clear();
      for (const Lit literal : literals) negated.push_back(~literal);
      add_count(negated, std::ssize(literals) - at_most, false);
    }
    for (std::size_t index = 0; index < model.weighted.size(); ++index) {
      const WeightedConstraint row = model.weighted[index];
      // The surplus of a weighted inequality would need an encoding of its own.
      if (!row.guard && row.at_least == row.at_most && is_modest(row)) list.add(row);
    }
  }

  WeightedList list;

 private:
  static bool is_modest(const WeightedConstraint& row) {
    double size = std::abs(static_cast<double>(row.at_least));
    for (const WeightedLit& term : row.terms) size += std::abs(static_cast<double>(term.weight));
    return size < largest_number;
  }

  template <class Literals>
  void add_count(const Literals& literals, Weight least, bool is_equality) {
    if (least > std::ssize(literals) || least < (is_equality ? 0 : 1) || literals.empty()) return;
    terms_.clear();
    for (const auto literal : literals) terms_.push_back({1, Lit(literal)});
    list.add(is_equality ? sum_exactly(least, terms_) : sum_at_least(least, terms_));
  }

  std::vector<WeightedLit> terms_;
};

/// A sum over variables and a constant, as a negated literal is 1 minus its variable.
struct AffineSum {
  std::vector<__int128> coefficients;
  __int128 constant = 0;

  void add(std::span<const WeightedLit> terms, __int128 times) {
    for (const auto [weight, literal] : terms) {
      const __int128 amount = times * weight;
      coefficients[static_cast<std::size_t>(literal.var().number() - 1)] += literal.negative() ? -amount : amount;
      if (literal.negative()) constant += amount;
    }
  }
};

LinearProgram relaxation(const WeightedList& rows, const AffineSum& sum) {
  LinearProgram program;
  for (const __int128 coefficient : sum.coefficients) program.costs.push_back(static_cast<double>(coefficient));
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const WeightedConstraint row = rows[index];
    Weight bound = row.at_least;
    for (const auto [weight, literal] : row.terms) {
      program.entries.push_back({static_cast<std::uint32_t>(literal.var().number() - 1), static_cast<double>(literal.negative() ? -weight : weight)});
      if (literal.negative()) bound -= weight;
    }
    program.rows.push_back({program.entries.size(), static_cast<double>(bound), row.at_least == row.at_most});
  }
  return program;
}

}  // namespace

std::optional<PricedSum> priced_by_rows(const Model& model, std::span<const WeightedLit> terms, Work work) {
  const WeightedList rows = Rows(model).list;
  if (rows.size() == 0) return std::nullopt;
  AffineSum sum{std::vector<__int128>(static_cast<std::size_t>(model.variables))};
  sum.add(terms, 1);
  const auto [x, prices] = estimate_optimum(relaxation(rows, sum), work * visits_per_conflict);

  PricedSum priced;
  for (int number = 1; number <= model.variables; ++number) {
    const double value = x[static_cast<std::size_t>(number - 1)];
    if (std::min(value, 1 - value) < nearly_whole) priced.likely.emplace_back(value < 0.5 ? -number : number);
  }
  __int128 size = 0;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (!(std::abs(prices[index]) < largest_number)) return std::nullopt;
    const auto price = static_cast<Weight>(prices[index]);
    const WeightedConstraint row = rows[index];
    if (price == 0) continue;
    sum.add(row.terms, -price);
    sum.constant += __int128{price} * row.at_least;
    if (row.at_least == row.at_most) continue;
    PricedSum::Surplus& surplus = priced.surpluses.emplace_back(std::vector<Lit>(), row.at_least, price);
    for (const WeightedLit& term : row.terms) surplus.literals.push_back(term.literal);
    size += __int128{price} * row.terms.size();
  }
  for (std::size_t index = 0; index < sum.coefficients.size(); ++index) {
    const __int128 coefficient = sum.coefficients[index];
    if (coefficient == 0) continue;
    const Lit variable(static_cast<int>(index) + 1);
    const __int128 weight = coefficient < 0 ? -coefficient : coefficient;
    priced.terms.push_back({static_cast<Weight>(weight), coefficient < 0 ? ~variable : variable});
    if (coefficient < 0) sum.constant += coefficient;
    size += weight;
  }
  if (sum.constant < 0 || sum.constant + size > max_weight_sum) return std::nullopt;
  priced.floor = static_cast<Weight>(sum.constant);
  return priced;
}

}  // namespace amk
