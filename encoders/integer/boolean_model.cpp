#include <amk/cnf/errors.hpp>
#include <amk/encoders/integer/boolean_model.hpp>
#include <amk/encoders/integer/prepare.hpp>
#include <amk/encoders/integer/row_encoder.hpp>

#include <ranges>
#include <utility>

namespace amk {
namespace {

Reading reading_of(const integer::ChainSum& sum) {
  constexpr WideValue largest = WideValue{1} << 62;
  if (sum.constant <= -largest || sum.constant >= largest) {
    throw LimitError("the objective's values are past 2^62, the limit");
  }
  return {static_cast<Value>(sum.constant), sum.terms()};
}

/// What the model's bound leaves for the integers, when all else costs its best.
std::optional<Value> worst_integer_cost(const Model& stated) {
  Value cost = 0;
  if (!stated.bound || __builtin_sub_overflow(*stated.bound, stated.objective->best_cost, &cost)) {
    return std::nullopt;
  }
  return cost;
}

void add_to_objective(Objective& objective, const Reading& penalty) {
  std::vector<WeightedLit> terms = objective.terms;
  terms.insert(terms.end(), penalty.terms.begin(), penalty.terms.end());
  WideValue size = WideValue{std::abs(objective.best_cost)} + std::abs(penalty.constant);
  for (const WeightedLit term : terms) size += term.weight;
  if (size > max_weight_sum) throw LimitError("the objective's values are past 2^63, the limit");
  objective.best_cost = objective.cost(penalty.constant);
  objective.set_terms(terms);
}

}  // namespace

Assignment BooleanModel::restore(Assignment values) const {
  if (!lowered_) return values;
  Assignment own(stated_.variables);
  for (int number = 1; number <= stated_.variables; ++number) {
    if (values[Var(number)]) own.make_true(Var(number));
  }
  for (const auto& [constant, terms] : readings_) {
    Value& value = own.integers.emplace_back(constant);
    for (const auto [weight, literal] : terms) value += values[literal] ? weight : 0;
  }
  return own;
}

BooleanModel::BooleanModel(const Model& stated, const IntegerEncoding* encoding,
                           std::uint64_t max_literals)
    : stated_(stated), readings_(stated.integers.variables.size()) {
  using namespace integer;
  if (stated.integers.empty()) return;
  IntegerModel integers = std::exchange(lowered_.emplace(stated).integers, {});
  BooleanRows rows(*lowered_, max_literals);
  const std::optional<Prepared> prepared =
      prepare(std::move(integers), worst_integer_cost(stated), rows);
  if (!prepared) {
    rows.clause({});
    choices_.emplace_back("the integers' bounds show that there is no solution");
    return;
  }
  const IntegerModel& model = prepared->model;
  RowEncoder encoder(model, encoding, rows);
  for (std::size_t index = 0; index < model.rows.size(); ++index) {
    try {
      std::visit(encoder, model.rows[index].rule);
    } catch (const LimitError& error) {
      throw LimitError("at " + model.describe_row(index) + ": " + error.what());
    }
  }

  std::map<Int, ChainSum> defined;
  const auto sum_of = [&](IntTerm term) {
    const auto found = defined.find(term.variable);
    if (found == defined.end()) return encoder.sum_of({&term, 1});
    ChainSum sum;
    sum.add(found->second, term.coefficient);
    return sum;
  };
  for (const auto& [x, terms, constant] : prepared->definitions | std::views::reverse) {
    ChainSum sum{constant};
    for (const IntTerm term : terms) sum.add(sum_of(term));
    defined.emplace(x, std::move(sum));
  }
  for (std::size_t index = 0; index < readings_.size(); ++index) {
    readings_[index] = reading_of(sum_of({1, static_cast<Int>(index)}));
  }
  if (const auto& objective = model.objective) {
    const WideValue sign = objective->maximize ? -1 : 1;
    ChainSum penalty{sign * objective->constant};
    penalty.add(encoder.sum_of(objective->terms), sign);
    add_to_objective(*lowered_->objective, reading_of(penalty));
  }
  for (const auto& [choice, count] : encoder.choices()) {
    choices_.push_back(std::to_string(count) + (count == 1 ? " integer: " : " integers: ") +
                       choice);
  }
}

}  // namespace amk
