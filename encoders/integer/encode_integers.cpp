#include <amk/cnf/errors.hpp>
#include <amk/encoders/integer/encode_integers.hpp>
#include <amk/encoders/integer/prepare.hpp>
#include <amk/encoders/integer/row_encoder.hpp>

#include <ranges>

namespace amk {
namespace {

Reading reading_of(const integer::ChainSum& sum) {
  constexpr WideValue largest = WideValue{1} << 62;
  if (sum.constant <= -largest || sum.constant >= largest) {
    throw LimitError("the objective's values are past 2^62, the limit");
  }
  return {static_cast<Value>(sum.constant), sum.terms()};
}

}  // namespace

Value Reading::value(const Assignment& values) const {
  Value sum = constant;
  for (const auto [weight, literal] : terms) sum += values[literal] ? weight : 0;
  return sum;
}

EncodedIntegers encode_integers(const IntegerModel& integers, const IntegerEncoding* encoding,
                                Model& booleans, std::uint64_t max_literals) {
  using namespace integer;
  EncodedIntegers result{std::vector<Reading>(integers.variables.size()), {}, {}};
  BooleanRows rows(booleans, max_literals);
  const std::optional<Prepared> prepared = prepare(integers, rows);
  if (!prepared) {
    rows.clause({});
    result.choices.emplace_back("the integers' bounds show that there is no solution");
    return result;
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
  for (std::size_t index = 0; index < result.readings.size(); ++index) {
    result.readings[index] = reading_of(sum_of({1, static_cast<Int>(index)}));
  }
  if (const auto& objective = model.objective) {
    const WideValue sign = objective->maximize ? -1 : 1;
    ChainSum penalty{sign * objective->constant};
    penalty.add(encoder.sum_of(objective->terms), sign);
    result.penalty = reading_of(penalty);
  }
  for (const auto& [choice, count] : encoder.choices()) {
    result.choices.push_back(std::to_string(count) + (count == 1 ? " integer: " : " integers: ") +
                             choice);
  }
  return result;
}

}  // namespace amk
