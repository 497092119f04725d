#include <amk/cnf/errors.hpp>
#include <amk/encoders/integer/choice.hpp>
#include <amk/encoders/integer/prepare.hpp>
#include <amk/problems/integer/tighten.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace amk::integer {
namespace {

/// A table propagates fully, and up to here is no larger than a multiplier.
constexpr Value most_tuples = 1024;
/// A power has no other encoding.
constexpr Value most_power_tuples = 1'000'000;

/// A bound on a cost that is one integer narrows that, and so the other domains.
void narrow_cost(IntegerModel& model, std::optional<Value> worst_cost) {
  if (!worst_cost || !model.objective || model.objective->terms.size() != 1) return;
  const auto& [terms, constant, maximize] = *model.objective;
  Value bound = 0;
  if (__builtin_sub_overflow(*worst_cost, constant, &bound)) return;
  model.add(LinearRow{terms, maximize ? Relation::at_least : Relation::at_most, bound});
}

class Rewriter {
 public:
  Rewriter(IntegerModel& model, BooleanRows& rows)
      : model_(model), rows_(rows), uses_(uses_of(model)) {}

  /// Rows that it adds get their turn as well.
  void run() {
    for (row_ = 0; row_ < model_.rows.size(); ++row_) {
      IntegerRow::Rule rule = std::move(model_.rows[row_].rule);
      if (auto* const linear = std::get_if<LinearRow>(&rule)) {
        rule = rewritten(std::move(*linear));
      } else if (const auto* const operation = std::get_if<OperationRow>(&rule)) {
        rule = rewritten(*operation);
      }
      model_.rows[row_].rule = std::move(rule);
    }
  }

 private:
  const Domain& at(Int x) const { return model_[x].domain; }
  void add(IntegerRow::Rule rule) {
    model_.add(std::move(rule), model_.rows[row_].label, model_.rows[row_].line);
  }
  Value magnitude(Int x) const { return std::max(-at(x).min(), at(x).max()); }
  Int add_variable(Value low, Value high) { return model_.add_variable({{low, high}}); }

  template <class Function>
  TableRow tabulated(Int x, Int y, Int result, Function function) const {
    TableRow table{{x, y, result}, {}};
    const std::vector<Value> seconds = at(y).values();
    for (const Value a : at(x).values()) {
      for (const Value b : x == y ? std::span(&a, 1) : std::span(seconds)) {
        const auto c = function(a, b);
        if (c && at(result).contains(*c)) {
          table.tuples.insert(table.tuples.end(), {a, b, static_cast<Value>(*c)});
        }
      }
    }
    return table;
  }

  IntegerRow::Rule rewritten(LinearRow row) const {
    for (IntTerm& term : row.terms) {
      const Domain& domain = at(term.variable);
      Value product = 0;
      Value bound = 0;
      if (!domain.is_fixed() || __builtin_mul_overflow(term.coefficient, domain.min(), &product) ||
          __builtin_sub_overflow(row.bound, product, &bound)) {
        continue;
      }
      row.bound = bound;
      term.coefficient = 0;
    }
    merge_terms(row.terms);
    if (row.terms.size() != 3 || row.relation != Relation::equal || row.condition) return row;
    // The index into a grid, `width * x + y`, must follow each value of x and y.
    std::array terms{row.terms[0], row.terms[1], row.terms[2]};
    std::ranges::sort(terms, {}, [&](IntTerm term) { return at(term.variable).size(); });
    const IntTerm x = terms[0], y = terms[1], index = terms[2];
    const Domain& places = at(index.variable);
    const bool is_index = index_of(index.variable) < uses_.size() &&
                          uses_[index_of(index.variable)].values &&
                          (index.coefficient == 1 || index.coefficient == -1);
    const Wide pairs = Wide{at(x.variable).size()} * at(y.variable).size();
    if (!is_index || pairs > std::min(2 * (places.max() - places.min() + 1), 16 * most_tuples)) {
      return row;
    }
    return tabulated(x.variable, y.variable, index.variable, [&](Wide a, Wide b) {
      return std::optional((row.bound - x.coefficient * a - y.coefficient * b) * index.coefficient);
    });
  }

  IntegerRow::Rule rewritten(const OperationRow& row) {
    using enum Operation;
    const Int x = row.operands.front();
    const Int y = row.operands.back();
    if (row.operation == minimum || row.operation == maximum) return row;
    if (row.operation == absolute) return absolute_value(x, row.result);
    if (row.operation == product && std::min(at(x).size(), at(y).size()) <= 2) return row;
    if (row.operation == power && at(y) == Domain(2, 2)) {
      return rewritten(OperationRow{product, {x, x}, row.result});
    }
    const Wide pairs = Wide{at(x).size()} * (x == y ? 1 : at(y).size());
    if (pairs <= (row.operation == power ? most_power_tuples : most_tuples)) {
      return tabulated(x, y, row.result,
                       [&](Value a, Value b) { return evaluate(row.operation, std::array{a, b}); });
    }
    if (row.operation == power) {
      throw LimitError("the power of " + model_.describe(x) + " and " + model_.describe(y) +
                       " has over a million pairs of values, the limit");
    }
    if (row.operation == product) return row;
    return division(x, y, row.operation, row.result);
  }

  IntegerRow::Rule absolute_value(Int x, Int result) {
    if (at(x).size() <= most_tuples && uses_.size() > index_of(result) &&
        uses_[index_of(result)].values) {
      return tabulated(x, x, result, [](Value a, Value) { return std::optional(std::abs(a)); });
    }
    const Lit is_positive = rows_.fresh();
    for (const Value sign : {1, -1}) {
      const std::vector<IntTerm> difference{{1, result}, {-sign, x}};
      add(LinearRow{difference, Relation::at_least, 0});
      add(LinearRow{difference, Relation::at_most, 0, {{sign > 0 ? is_positive : ~is_positive}}});
    }
    return LinearRow{{{1, x}}, Relation::at_least, 0, {{is_positive, true}}};
  }

  /// x = y * quotient + remainder, where the remainder is smaller than y and has the sign of x.
  IntegerRow::Rule division(Int x, Int y, Operation operation, Int result) {
    const Value low = std::min<Value>(at(x).min(), 0);
    const Value high = std::max<Value>(at(x).max(), 0);
    const Value most = std::max<Value>(magnitude(y) - 1, 0);
    const Value least = std::max<Value>(at(y).min(), 1);
    Int quotient = result;
    Int remainder = result;
    if (operation == Operation::quotient) {
      remainder = add_variable(std::max(low, -most), std::min(high, most));
    } else {
      quotient = at(y).min() < 0 ? add_variable(-magnitude(x), magnitude(x))
                                 : add_variable(low / least, high / least);
    }
    const Int size = at(y).min() < 0 ? add_variable(0, magnitude(y)) : y;
    if (size != y) add(OperationRow{Operation::absolute, {y}, size});
    const Lit is_positive = rows_.fresh();
    add(LinearRow{{{1, x}}, Relation::at_least, 0, {{is_positive, true}}});
    for (const Value sign : {1, -1}) {
      add(LinearRow{{{sign, remainder}, {-1, size}}, Relation::less, 0});
      add(LinearRow{
          {{sign, remainder}}, Relation::at_least, 0, {{sign > 0 ? is_positive : ~is_positive}}});
    }
    IntTerm multiple{at(y).min(), quotient};
    if (!at(y).is_fixed()) {
      multiple = {1, add_variable(low, high)};
      add(OperationRow{Operation::product, {y, quotient}, multiple.variable});
    }
    return LinearRow{{multiple, {1, remainder}, {-1, x}}, Relation::equal, 0};
  }

  IntegerModel& model_;
  BooleanRows& rows_;
  std::vector<Uses> uses_;
  std::size_t row_ = 0;
};

}  // namespace

void merge_terms(std::vector<IntTerm>& terms) {
  std::vector<IntTerm*> sorted;
  sorted.reserve(terms.size());
  for (IntTerm& term : terms) sorted.push_back(&term);
  std::ranges::sort(sorted, {}, [](IntTerm* term) { return std::pair(term->variable, term); });
  for (std::size_t place = sorted.size(); place-- > 1;) {
    IntTerm& first = *sorted[place - 1];
    if (first.variable != sorted[place]->variable) continue;
    if (__builtin_add_overflow(first.coefficient, std::exchange(sorted[place]->coefficient, 0),
                               &first.coefficient)) {
      throw LimitError("a variable's coefficients add up to more than 64 bits");
    }
  }
  std::erase_if(terms, [](IntTerm term) { return term.coefficient == 0; });
}

std::optional<Prepared> prepare(IntegerModel stated, std::optional<Value> worst_cost,
                                BooleanRows& rows) {
  Prepared prepared{std::move(stated)};
  IntegerModel& model = prepared.model;
  if (!tighten(model)) return std::nullopt;
  shave_objective(model);
  prepared.definitions = expand_objective(model);
  narrow_cost(model, worst_cost);
  Rewriter(model, rows).run();
  if (!tighten(model)) return std::nullopt;
  return prepared;
}

}  // namespace amk::integer
