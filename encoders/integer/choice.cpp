#include <amk/encoders/integer/choice.hpp>

#include <algorithm>

namespace amk::integer {
namespace {

/// Digits would save little on fewer values than this.
constexpr Value always_in_order = 64;
constexpr Value widest_by_value = 4096;
/// Past this many clauses in all, loading and propagating Order cost more than its strength saves.
constexpr std::int64_t order_clauses = 1'000'000;
/// The same for the trees of all long rows, and for one of them.
constexpr std::uint64_t all_tree_clauses = 2'000'000;
constexpr std::uint64_t one_tree_clauses = 200'000;
/// About what an adder takes.
constexpr std::uint64_t least_clauses_per_literal = 16;

struct UseCounter {
  const IntegerModel& model;
  std::vector<Uses> uses;

  Uses& of(Int x) { return uses[index_of(x)]; }
  void by_value(std::span<const Int> variables) {
    for (const Int x : variables) of(x).values = true;
  }

  void operator()(const LinearRow& row) {
    const auto terms = std::ranges::count_if(
        row.terms, [&](IntTerm term) { return !model[term.variable].domain.is_fixed(); });
    const bool is_equal = row.relation == Relation::equal;
    const bool compares_values = terms <= 2 && (is_equal || row.relation == Relation::unequal);
    // An equality of two variables suits any encoding.
    if (terms == 2 && is_equal && !(row.condition && row.condition->both_ways)) return;
    for (const IntTerm term : row.terms) {
      of(term.variable).values |= compares_values;
      of(term.variable).bounds += compares_values ? 0 : 1;
    }
  }
  void operator()(const MemberRow& row) { of(row.variable).values = true; }
  void operator()(const AllDifferentRow& row) { by_value(row.variables); }
  void operator()(const TableRow& row) { by_value(row.variables); }
  void operator()(const ElementRow& row) { of(row.index).values = true; }
  void operator()(const OperationRow& row) {
    const auto is_wide = [&](Int x) { return model[x].domain.size() > 2; };
    const bool multiplies =
        row.operation == Operation::product && std::ranges::all_of(row.operands, is_wide);
    for (const Int x : variables_of(row)) {
      of(x).bits |= multiplies;
      of(x).bounds += 2;
    }
  }
  void operator()(const DisjunctiveRow& row) {
    for (const Int x : variables_of(row)) of(x).bounds += 2 * std::ssize(row.tasks);
  }
  void operator()(const CumulativeRow& row) {
    for (const Int x : variables_of(row)) of(x).bounds += 8;
  }
};

}  // namespace

std::vector<Uses> uses_of(const IntegerModel& model) {
  UseCounter counter{model, std::vector<Uses>(model.variables.size())};
  for (const IntegerRow& row : model.rows) std::visit(counter, row.rule);
  if (model.objective) {
    for (const IntTerm term : model.objective->terms) ++counter.of(term.variable).bounds;
  }
  return std::move(counter.uses);
}

IntegerChoice::IntegerChoice(const IntegerModel& model, std::span<const Uses> uses)
    : widest_in_order_(always_in_order) {
  // Variables of about one width get one encoding, as they are likely to meet in rows.
  std::vector<std::pair<Value, std::int64_t>> sizes;
  for (std::size_t index = 0; index < uses.size(); ++index) {
    sizes.emplace_back(model.variables[index].domain.size(), uses[index].bounds);
  }
  const auto clauses_up_to = [&](Value widest) {
    std::int64_t clauses = 0;
    // A row of two variables has a clause for each value, and counts for both.
    for (const auto& [size, rows] : sizes) clauses += size <= widest ? size * (rows + 2) / 2 : 0;
    return clauses;
  };
  while (widest_in_order_ < widest_by_value &&
         clauses_up_to(2 * widest_in_order_) <= order_clauses) {
    widest_in_order_ *= 2;
  }
  for (const IntegerRow& row : model.rows) {
    const auto* const linear = std::get_if<LinearRow>(&row.rule);
    long_rows_ += linear != nullptr && linear->terms.size() > 2 ? 1 : 0;
  }
}

IntegerChoice::Chosen IntegerChoice::choose(Value size, const Uses& uses) const {
  if (uses.bounds == 0 && size <= (uses.values ? widest_by_value : always_in_order)) {
    return {direct, "the rows only ask for single values"};
  }
  if (uses.bits && size > always_in_order) return {binary, "a product is too wide for a table"};
  if (size <= widest_in_order_) return {order, "the rows set bounds, and the domain is narrow"};
  return {mixed_radix, "a literal for each value would be too many"};
}

std::uint64_t IntegerChoice::tree_budget(std::size_t literals) const {
  return std::max(least_clauses_per_literal * literals,
                  std::min(one_tree_clauses, all_tree_clauses / (long_rows_ + 1)));
}

}  // namespace amk::integer
