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
/// Weighted constraints over so many literals take about as many clauses as all trees may.
constexpr std::uint64_t all_whole_literals = 50'000;
/// Enough for a row of two variables, or for a few short digits.
constexpr std::uint64_t least_clauses_per_literal = 6;
constexpr Value most_pairs_in_order = 10'000;

bool mostly_adds(const Uses& uses) { return 2 * uses.wide_sums > uses.bounds; }

struct UseCounter {
  const IntegerModel& model;
  std::vector<Uses> uses;

  Uses& of(Int x) { return uses[index_of(x)]; }
  void by_value(std::span<const Int> variables) {
    for (const Int x : variables) of(x).values = true;
  }

  void operator()(const LinearRow& row) {
    std::vector<Value> sizes;
    sizes.reserve(row.terms.size());
    for (const IntTerm term : row.terms) sizes.push_back(model[term.variable].domain.size());
    std::erase(sizes, 1);
    std::ranges::sort(sizes, std::greater());
    const std::size_t terms = sizes.size();
    const bool is_wide = terms > 2 && Wide{sizes[1]} * sizes[2] > most_pairs_in_order;
    const bool is_equal = row.relation == Relation::equal;
    const bool compares_values = terms <= 2 && (is_equal || row.relation == Relation::unequal);
    for (const IntTerm term : row.terms)
      of(term.variable).matches += terms == 2 && compares_values ? 1 : 0;
    // An equality of two variables suits any encoding.
    if (terms == 2 && is_equal && !(row.condition && row.condition->both_ways)) return;
    for (const IntTerm term : row.terms) {
      of(term.variable).values |= compares_values;
      of(term.variable).bounds += compares_values ? 0 : 1;
      of(term.variable).wide_sums += is_wide ? 1 : 0;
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
    : model_(model),
      is_linear_program_(model.objective && model.has_only_linear_rows()),
      widest_in_order_(always_in_order) {
  std::vector<std::pair<Value, std::int64_t>> sizes;
  for (std::size_t index = 0; index < uses.size(); ++index) {
    const Value size = model.variables[index].domain.size();
    if (size > always_in_order) {
      sizes.emplace_back(size, uses[index].bounds + 2 * uses[index].matches);
    }
  }
  std::ranges::sort(sizes);
  // Variables of about one width are likely to meet in rows, where two encodings cost more than
  // either. So the limit lies in a gap between the widths.
  std::int64_t clauses = 0;
  for (auto one = sizes.begin(); one != sizes.end() && one->first <= widest_by_value; ++one) {
    // A row of two variables has a clause for each value, and counts for both.
    clauses += one->first * (one->second + 2) / 2;
    if (clauses > order_clauses) break;
    const auto next = std::next(one);
    if (next == sizes.end() || next->first > one->first * 3 / 2) widest_in_order_ = one->first;
  }
  for (const IntegerRow& row : model.rows) {
    const auto* const linear = std::get_if<LinearRow>(&row.rule);
    long_rows_ += linear != nullptr && linear->terms.size() > 2 ? 1 : 0;
  }
}

IntegerChoice::Chosen IntegerChoice::choose(Value size, const Uses& uses) const {
  const Value widest_direct = uses.matches == 0 ? widest_by_value : widest_in_order_;
  if (uses.bounds == 0 && size <= (uses.values ? widest_direct : always_in_order)) {
    return {direct, "the rows only ask for single values"};
  }
  if (uses.bits && size > always_in_order) return {binary, "a product is too wide for a table"};
  if (mostly_adds(uses) && size > always_in_order)
    return {mixed_radix, "the rows add up wide terms"};
  if (size <= widest_in_order_) return {order, "the rows set bounds, and the domain is narrow"};
  return {mixed_radix, "a literal for each value would be too many"};
}

/// Branch and cut cannot see a row through a tree's clauses. A short row, such as "y starts after x
/// ends", is better left to them.
bool IntegerChoice::keeps_whole(std::span<const IntTerm> terms, std::size_t literals) const {
  return is_linear_program_ && model_.is_long_sum(terms) &&
         literals * long_rows_ <= all_whole_literals;
}

std::uint64_t IntegerChoice::tree_budget(std::size_t literals) const {
  return std::max(least_clauses_per_literal * literals,
                  std::min(one_tree_clauses, all_tree_clauses / (long_rows_ + 1)));
}

}  // namespace amk::integer
