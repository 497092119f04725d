#include <amk/encoders/cardinality/model_encoder.hpp>
#include <amk/encoders/integer/encode_integers.hpp>
#include <amk/solvers/solver_spec.hpp>

#include "tests/integer/seeded_models.hpp"

#include <gmock/gmock.h>

namespace amk::testing {
namespace {

/// One more Boolean, which is true. Tightening reads no row under it.
constexpr Lit always{seeded_booleans + 1};

/// Each solution of the formula once. It also checks the reading of the objective.
std::set<Point> solutions_of(const IntegerModel& integers, const IntegerEncoding* encoding) {
  Model model;
  model.variables = always.var().number();
  model.clauses.add(always);
  const EncodedIntegers encoded = encode_integers(integers, encoding, model);
  ClauseStore clauses;
  const int variables = ModelEncoder(default_encoding()).encode(model, clauses);
  const auto solver = SolverSpec().make();
  std::set<Point> found;
  for (solver->load(clauses, variables); solver->solve() == Answer::sat;
       solver->load(clauses, variables)) {
    const Assignment values = solver->model();
    Point point;
    std::vector<Lit> other;
    const auto read = [&](const Reading& reading) {
      point.push_back(reading.value(values));
      for (const auto [weight, x] : reading.terms) other.push_back(values[x] ? ~x : x);
    };
    for (const Reading& reading : encoded.readings) read(reading);
    for (const Lit x : first_variables(seeded_booleans)) read({0, {{1, x}}});
    if (integers.objective) {
      const Value cost = cost_of(*integers.objective, point);
      EXPECT_EQ(encoded.penalty.value(values), integers.objective->maximize ? -cost : cost);
    }
    EXPECT_TRUE(found.insert(point).second);
    clauses.clear();
    clauses.add(other);
  }
  return found;
}

/// The same solutions, from domains that the encoders take for `width` to either side of 0.
IntegerModel widened(IntegerModel model, Value width) {
  for (const Int x : {Int{0}, Int{1}, Int{2}}) {
    model.add(MemberRow{x, model[x].domain, {{always}}});
    model.variables[index_of(x)].domain = {-width, width};
  }
  return model;
}

bool has_power(const IntegerModel& model) {
  return std::ranges::any_of(model.rows, [](const IntegerRow& row) {
    const auto* const operation = std::get_if<OperationRow>(&row.rule);
    return operation != nullptr && operation->operation == Operation::power;
  });
}

class IntegerEncodings : public ::testing::TestWithParam<const IntegerEncoding*> {};

std::vector<const IntegerEncoding*> auto_and_each() {
  std::vector<const IntegerEncoding*> all{nullptr};
  for (const IntegerEncoding& encoding : integer_encodings()) all.push_back(&encoding);
  return all;
}

INSTANTIATE_TEST_SUITE_P(Table, IntegerEncodings, ::testing::ValuesIn(auto_and_each()),
                         [](const auto& one) {
                           return std::string(one.param ? one.param->name : "Auto");
                         });

TEST_P(IntegerEncodings, AgreeWithBruteForce) {
  for (unsigned seed = 0; seed < 12 * row_kinds; ++seed) {
    const IntegerModel model = SeededIntegers(seed).model;
    ASSERT_EQ(solutions_of(model, GetParam()), brute_force(model)) << seed;
  }
}

TEST_P(IntegerEncodings, AgreeWithBruteForceOnWideDomains) {
  const bool has_digits = GetParam() == nullptr || GetParam()->widest > max_value;
  for (unsigned seed = 0; seed < 4 * row_kinds; ++seed) {
    const IntegerModel model = SeededIntegers(seed).model;
    const Value width = has_digits && seed % 3 == 0 && !has_power(model) ? 600 : 17;
    ASSERT_EQ(solutions_of(widened(model, width), GetParam()), brute_force(model)) << seed;
  }
}

TEST(IntegerAuto, FactorsANumberOverDomainsOfABillion) {
  IntegerModel model;
  const Int x = model.add_variable({{2, 1'000'000'000}});
  const Int y = model.add_variable({{2, 1'000'000'000}});
  model.add(OperationRow{Operation::product, {x, y}, model.add_constant(Value{1009} * 2003)});
  model.add(LinearRow{{{1, x}, {-1, y}}, Relation::less, 0});
  const std::set<Point> found = solutions_of(model, nullptr);
  EXPECT_EQ(found.size(), 1U << seeded_booleans);
  EXPECT_THAT(*found.begin(), ::testing::ElementsAre(1009, 2003, 1009 * 2003, 0, 0));
}

TEST(IntegerRefusals, NameTheVariable) {
  IntegerModel model;
  model.add_variable({{0, 1'000'000'000}, "load"});
  const auto encode = [&] { solutions_of(model, &find_integer_encoding("order")); };
  using ::testing::HasSubstr, ::testing::ThrowsMessage;
  EXPECT_THAT(encode, ThrowsMessage<LimitError>(HasSubstr("'load' has 1000000001 values")));
  model.variables[0].domain = {0, no_bound};
  EXPECT_THAT(encode, ThrowsMessage<InputError>(HasSubstr("'load' has no upper bound")));
}

}  // namespace
}  // namespace amk::testing
