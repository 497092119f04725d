#include <amk/encoders/integer/prepare.hpp>
#include <amk/encoders/integer/row_encoder.hpp>

#include <algorithm>
#include <utility>

namespace amk::integer {
namespace {

/// Where Order is named, its sums are in order too, for as long as that is bearable.
constexpr std::uint64_t named_tree_clauses = 2'000'000;
/// Past this, "less or greater" on digits is shorter than a clause for each value.
constexpr Value most_values_of_digits = 64;

std::size_t literals_in(const ChainSum& sum) {
  std::size_t literals = 0;
  for (const Chain& chain : sum.chains) literals += chain.size();
  return literals;
}

}  // namespace

void RowEncoder::operator()(const LinearRow& row) {
  const Lit guard = row.condition ? row.condition->literal : rows_.truth();
  linear(row.terms, row.relation, row.bound, guard);
  if (row.condition && row.condition->both_ways) {
    linear(row.terms, opposite(row.relation), row.bound, ~guard);
  }
}

void RowEncoder::linear(std::vector<IntTerm> terms, Relation relation, Wide bound, Lit guard) {
  if (guard == ~rows_.truth()) return;
  ChainSum fixed;
  for (IntTerm& term : terms) {
    if (at(term.variable).size() > 1) continue;
    fixed.add(at(term.variable).sum(), std::exchange(term.coefficient, 0));
  }
  bound -= fixed.constant;
  merge_terms(terms);
  using enum Relation;
  if (terms.size() == 1) return rows_.implies(guard, comparison(terms.front(), relation, bound));
  if (relation < equal) return add_up(terms, 1, relation == less ? bound - 1 : bound, false, guard);
  if (relation == at_least || relation == greater) {
    return add_up(terms, -1, relation == greater ? bound + 1 : bound, false, guard);
  }
  const bool is_pair = terms.size() == 2;
  if (is_pair && at(terms[0].variable).size() > at(terms[1].variable).size()) {
    std::swap(terms[0], terms[1]);
  }
  if (relation == equal) {
    if (is_pair && equate_by_values(terms[0], terms[1], bound, guard)) return;
    return add_up(terms, 1, bound, true, guard);
  }
  if (is_pair && at(terms[1].variable).is_one_hot()) std::swap(terms[0], terms[1]);
  if (is_pair && (!at(terms[0].variable).has_digits() ||
                  at(terms[0].variable).size() <= most_values_of_digits)) {
    return map_values(terms[0], terms[1], bound, false, guard);
  }
  const Lit below = rows_.fresh();
  add_up(terms, 1, bound - 1, false, rows_.both(guard, below));
  add_up(terms, -1, bound + 1, false, rows_.both(guard, ~below));
}

Lit RowEncoder::comparison(IntTerm term, Relation relation, Wide bound) {
  EncodedInteger& x = at(term.variable);
  const Value factor = term.coefficient;
  using enum Relation;
  if (relation == equal) return bound % factor == 0 ? x.equals(bound / factor) : ~rows_.truth();
  if (relation == greater) return comparison(term, at_least, bound + 1);
  if (relation != at_least) return ~comparison(term, opposite(relation), bound);
  return factor > 0 ? x.at_least(ceil_divide(bound, factor))
                    : x.at_most(floor_divide(bound, factor));
}

/// Each value of `from` gives `to` the value that completes the sum, or denies it that.
void RowEncoder::map_values(IntTerm from, IntTerm to, Wide sum, bool is_equal, Lit guard) {
  for (const Value value : at(from.variable).domain().values()) {
    const Lit then = comparison(to, is_equal ? Relation::equal : Relation::unequal,
                                sum - Wide{from.coefficient} * value);
    if (then != rows_.truth()) rows_.clause({~guard, ~at(from.variable).equals(value), then});
  }
}

/// False if the bounds are still to be tied.
bool RowEncoder::equate_by_values(IntTerm x, IntTerm y, Wide sum, Lit guard) {
  const bool is_one_hot = at(x.variable).is_one_hot() || at(y.variable).is_one_hot();
  if (!is_one_hot && !(prefers_values(x.variable) && prefers_values(y.variable))) return false;
  map_values(x, y, sum, true, guard);
  if (!at(y.variable).has_digits()) map_values(y, x, sum, true, guard);
  return is_one_hot || guard != rows_.truth();
}

/// `sign * terms` is at most `sign * bound`, or exactly that.
void RowEncoder::add_up(std::span<const IntTerm> terms, Wide sign, Wide bound, bool is_equality,
                        Lit guard) {
  const auto total = [&](bool in_bits) {
    ChainSum sum{-sign * bound};
    for (const auto [coefficient, x] : terms) {
      sum.add(in_bits ? at(x).bits() : at(x).sum(), sign * coefficient);
    }
    return sum;
  };
  const ChainSum sum = total(false);
  const SumRow row{sum, is_equality, guard};
  const auto is_one_hot = [&](IntTerm term) { return at(term.variable).is_one_hot(); };
  const auto is_boolean = [&](IntTerm term) { return at(term.variable).size() == 2; };
  const bool suits_weights = std::ranges::any_of(terms, is_one_hot) ||
                             (terms.size() > 3 && std::ranges::all_of(terms, is_boolean)) ||
                             (named_ == nullptr && choice_.keeps_whole(terms, literals_in(sum)));
  if (suits_weights) return write_as_weights(row, rows_);
  if (!try_tree(row)) write_sum({total(true), is_equality, guard});
}

bool RowEncoder::try_tree(const SumRow& row) {
  const bool is_order = named_ != nullptr && named_->encode == order.encode;
  return write_as_tree(
      row, is_order ? named_tree_clauses : choice_.tree_budget(literals_in(row.sum)), rows_);
}

void RowEncoder::write_sum(const SumRow& row) {
  if (!try_tree(row)) write_as_weights(row, rows_);
}

}  // namespace amk::integer
