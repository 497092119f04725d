#include <amk/cnf/errors.hpp>
#include <amk/encoders/integer/boolean_model.hpp>
#include <amk/encoders/integer/prepare.hpp>
#include <amk/encoders/integer/row_encoder.hpp>

#include <ranges>
#include <utility>

namespace amk {
namespace {

Reading reading_of(const integer::ChainSum& sum) {
  constexpr Wide largest = Wide{1} << 62;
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
  Wide size = Wide{std::abs(objective.best_cost)} + std::abs(penalty.constant);
  for (const WeightedLit term : terms) size += term.weight;
  if (size > max_weight_sum) throw LimitError("the objective's values are past 2^63, the limit");
  objective.best_cost = objective.cost(penalty.constant);
  objective.set_terms(terms);
}

/// Only these may meet a variable that is encoded for more values than its domain has.
bool takes_wider_encodings(const IntegerRow& row) {
  return std::holds_alternative<LinearRow>(row.rule) ||
         std::holds_alternative<MemberRow>(row.rule) ||
         std::holds_alternative<AllDifferentRow>(row.rule) ||
         std::holds_alternative<TableRow>(row.rule);
}

void encode_rows(const IntegerModel& model, integer::RowEncoder& encoder) {
  for (std::size_t index = 0; index < model.rows.size(); ++index) {
    try {
      std::visit(encoder, model.rows[index].rule);
    } catch (const LimitError& error) {
      throw LimitError("at " + model.describe_row(index) + ": " + error.what());
    }
  }
}

}  // namespace

/// What further rows need of the encoding so far.
struct BooleanModel::Encoder {
  const IntegerEncoding* encoding;
  std::uint64_t max_literals;
  std::optional<integer::BooleanRows> rows = std::nullopt;
  /// For the stated variables, unless there is no solution.
  integer::EncodedIntegers integers = {};
  /// Those that are only read from others.
  std::map<Int, integer::ChainSum> defined = {};
  /// The integers' part of the penalty.
  Reading penalty = {};

  void keep(const integer::RowEncoder& encoder, std::size_t stated) {
    integers = encoder.variables();
    integers.resize(stated);
  }

  const integer::ChainSum& sum_of(Int x) const {
    const auto found = defined.find(x);
    return found == defined.end() ? integers[index_of(x)]->sum() : found->second;
  }
};

BooleanModel::BooleanModel(const Model& stated, const IntegerEncoding* encoding,
                           std::uint64_t max_literals)
    : stated_(stated),
      encoder_(std::make_shared<Encoder>(Encoder{encoding, max_literals})),
      readings_(stated.integers.variables.size()) {
  using namespace integer;
  if (stated.integers.empty()) return;
  IntegerModel integers = std::exchange(lowered_.emplace(stated).integers, {});
  BooleanRows& rows = encoder_->rows.emplace(*lowered_, max_literals);
  const std::optional<Prepared> prepared =
      prepare(std::move(integers), worst_integer_cost(stated), rows);
  if (!prepared) {
    rows.clause({});
    // The model may be a part of a larger one, to which its bound on the cost then goes.
    if (lowered_->objective)
      lowered_->objective->best_cost =
          std::clamp(best_conceivable_cost(stated), -max_value, max_value);
    choices_.emplace_back("the integers' bounds show that there is no solution");
    return;
  }
  const IntegerModel& model = prepared->model;
  RowEncoder encoder(model, encoding, rows, {});
  encode_rows(model, encoder);
  encoder_->keep(encoder, readings_.size());
  for (const auto& [x, terms, constant] : prepared->definitions | std::views::reverse) {
    ChainSum sum{constant};
    for (const auto [coefficient, y] : terms) sum.add(encoder_->sum_of(y), coefficient);
    encoder_->defined.emplace(x, std::move(sum));
  }
  for (std::size_t index = 0; index < readings_.size(); ++index)
    readings_[index] = reading_of(encoder_->sum_of(static_cast<Int>(index)));
  if (const auto& objective = model.objective) {
    const Wide sign = objective->maximize ? -1 : 1;
    ChainSum penalty{sign * objective->constant};
    penalty.add(encoder.sum_of(objective->terms), sign);
    add_to_objective(*lowered_->objective, encoder_->penalty = reading_of(penalty));
  }
  for (const auto& [choice, count] : encoder.choices()) {
    choices_.push_back(std::to_string(count) + (count == 1 ? " integer: " : " integers: ") +
                       choice);
  }
}

bool BooleanModel::lower_later(Model& later) try {
  using namespace integer;
  auto& [encoding, max_literals, rows, known, defined, penalty] = *encoder_;
  IntegerModel integers = std::exchange(later.integers, {});
  const std::size_t stated = integers.variables.size();
  if (later.objective) add_to_objective(*later.objective, penalty);
  if (integers.rows.empty() && stated == readings_.size()) return true;
  if (known.size() != readings_.size()) return false;
  for (const IntegerRow& row : integers.rows) {
    for (const Int x : variables_of(row.rule)) {
      if (defined.contains(x)) return false;
    }
  }
  for (std::size_t index = 0; index < known.size(); ++index)
    integers.variables[index].domain = known[index]->domain();
  if (!rows) rows.emplace(later, max_literals);
  rows->continue_in(later);
  std::optional<Prepared> prepared = prepare(std::move(integers), std::nullopt, *rows);
  if (!prepared) return false;
  IntegerModel& model = prepared->model;
  const bool may_narrow = std::ranges::all_of(model.rows, takes_wider_encodings);
  for (std::size_t index = 0; index < known.size(); ++index) {
    const Domain& narrowed = model.variables[index].domain;
    if (narrowed == known[index]->domain()) continue;
    if (!may_narrow) return false;
    model.add(MemberRow{static_cast<Int>(index), narrowed});
  }
  RowEncoder encoder(model, encoding, *rows, known);
  encode_rows(model, encoder);
  encoder_->keep(encoder, stated);
  while (readings_.size() < stated) readings_.push_back(reading_of(known[readings_.size()]->sum()));
  return true;
} catch (const LimitError&) {
  // With all rows at hand, the domains may be narrower.
  return false;
}

std::vector<Value> BooleanModel::integers_in(const Assignment& values) const {
  std::vector<Value> integers;
  for (const auto& [constant, terms] : readings_) {
    Value& value = integers.emplace_back(constant);
    for (const auto [weight, literal] : terms) value += values[literal] ? weight : 0;
  }
  return integers;
}

std::vector<Lit> BooleanModel::literals_for(Int x, Value value) const {
  if (index_of(x) >= encoder_->integers.size() || encoder_->defined.contains(x)) return {};
  return encoder_->integers[index_of(x)]->literals_for(value);
}

}  // namespace amk
