// Weights, products, conditions and objectives. Each random text comes with a function that does
// its arithmetic, and the model must agree with that on every assignment.

#include <amk/cnf/variable_pool.hpp>
#include <amk/problems/literal_order.hpp>
#include <amk/problems/packed_model.hpp>
#include <amk/problems/random.hpp>
#include <amk/problems/readers/number.hpp>
#include <amk/problems/row_text.hpp>

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <tests/problems/readers/reading.hpp>
#include <tests/problems/readers/solutions.hpp>

#include <array>
#include <functional>
#include <map>
#include <random>

namespace amk::test {
namespace {

/// A piece of a file, and its value when the variables are the bits of a number.
struct Piece {
  std::string text;
  std::function<int(unsigned)> value;
};

class RandomText : public testing::Test {
 protected:
  static constexpr int own = 4;
  static constexpr const char* header = "* #variable= 4\n";

  int draw(int least, int most) { return std::uniform_int_distribution(least, most)(engine_); }
  std::string one_of(const std::vector<std::string>& spellings) {
    return spellings[static_cast<std::size_t>(draw(0, static_cast<int>(spellings.size()) - 1))];
  }

  Piece literal(const char* negation = "~", const char* prefix = "x") {
    const int number = draw(1, own);
    const bool negated = draw(0, 1) == 1;
    return {fmt::format("{}{}{}", negated ? negation : "", prefix, number),
            [=](unsigned bits) { return ((bits >> (number - 1) & 1) == 1) != negated; }};
  }

  Piece product() {
    if (draw(0, 5) != 0) return literal();
    const Piece first = literal();
    const Piece rest = product();
    return {first.text + " " + rest.text,
            [=](unsigned bits) { return first.value(bits) * rest.value(bits); }};
  }

  Piece term() {
    const int weight = draw(0, 1) == 0 ? draw(-1, 1) : draw(-5, 5);
    const std::string sign = (weight < 0 ? "-" : "+") + one_of({"", " "});
    const std::string size = std::to_string(std::abs(weight));
    if (draw(0, 9) == 0) return {sign + size, [=](unsigned) { return weight; }};
    const Piece factors = product();
    const bool is_bare = std::abs(weight) == 1 && draw(0, 1) == 0;
    return {sign + (is_bare ? "" : size + one_of({" ", "*"})) + factors.text,
            [=](unsigned bits) { return weight * factors.value(bits); }};
  }

  Piece sum() {
    Piece total = draw(0, 3) == 0 ? product() : Piece{"", [](unsigned) { return 0; }};
    for (int left = draw(0, 3); left > 0; --left) {
      const Piece next = term();
      total = {total.text + " " + next.text,
               [=](unsigned bits) { return total.value(bits) + next.value(bits); }};
    }
    return total;
  }

  Piece comparison() {
    const std::array<std::vector<std::string>, 6> spellings{
        {{"<"}, {"<=", "≤"}, {"=", "=="}, {">=", "≥"}, {">"}, {"!=", "≠"}}};
    const Piece left = sum();
    const auto relation = static_cast<std::size_t>(draw(0, 5));
    const int bound = draw(-3, 4);
    return {fmt::format("{}{}{} {} ;\n", left.text, one_of({"", " "}), one_of(spellings[relation]),
                        bound),
            [=](unsigned bits) {
              const int x = left.value(bits);
              return std::array{(x < bound), x <= bound,  x == bound,
                                x >= bound,  (x > bound), x != bound}[relation];
            }};
  }

  Piece hard_constraint() {
    const Piece body = comparison();
    const int kind = draw(0, 5);
    if (kind > 2) return {one_of({"", "@c[1] "}) + body.text, body.value};
    const Piece condition = kind == 0 ? product() : literal();
    const auto arrow = static_cast<std::size_t>(kind);
    return {condition.text + std::array{" ==> ", " <== ", " <==> "}[arrow] + body.text,
            [=](unsigned bits) {
              const int x = condition.value(bits);
              const int y = body.value(bits);
              return std::array{x <= y, x >= y, x == y}[arrow];
            }};
  }

  Piece clause() {
    Piece any{"0\n", [](unsigned) { return 0; }};
    for (int left = draw(0, 3); left > 0; --left) {
      const Piece next = literal("-", "");
      any = {next.text + " " + any.text,
             [=](unsigned bits) { return any.value(bits) | next.value(bits); }};
    }
    return any;
  }

  /// Adds to `cost` the price of breaking `constraint`.
  static Piece charged(const Piece& cost, const std::string& prefix, int weight,
                       const Piece& constraint) {
    return {cost.text + prefix + constraint.text, [=](unsigned bits) {
              return cost.value(bits) + (constraint.value(bits) == 1 ? 0 : weight);
            }};
  }

  /// Checks the solutions, their costs, and the solutions under a bound.
  void expect_optimization(const std::string& text, const std::function<int(unsigned)>& is_allowed,
                           const Piece& cost, int sign = 1) {
    SCOPED_TRACE(text);
    const Reading reading = read_text(text);
    ASSERT_EQ(reading.error, "");
    const Model& model = reading.model;
    ASSERT_EQ(model.variables, own);
    const Model flat = flattened(model);
    if (flat.variables > own + 6) return;
    ++checked_;
    const int bound = draw(-4, 8);
    const Model decision = with_bound(model, bound);
    auto all = solutions_of(model);
    const auto bounded = solutions_of(decision);
    for (unsigned bits = 0; bits < 1U << own; ++bits) {
      const Assignment stated = assignment_of(bits, own);
      const bool allowed = is_allowed(bits) == 1;
      const bool is_within = allowed && sign * cost.value(bits) <= sign * bound;
      ASSERT_EQ(std::tuple(all.contains(bits), bounded.contains(bits)),
                std::tuple(allowed, is_within))
          << bits;
      ASSERT_EQ(std::tuple(!find_violation(model, stated), !find_violation(decision, stated)),
                std::tuple(allowed, is_within))
          << bits;
      if (!allowed) continue;
      ASSERT_EQ(cost_of(model, stated), cost.value(bits)) << bits;
      expect_costs(flat, all[bits], cost.value(bits));
    }
  }

  static void expect_costs(const Model& flat, const std::vector<Assignment>& solutions,
                           Weight cost) {
    for (const Assignment& values : solutions) ASSERT_EQ(cost_of(flat, values), cost);
  }

  int checked_ = 0;

 private:
  std::mt19937 engine_{1};
};

TEST_F(RandomText, OpbKeepsEachSolutionOnce) {
  for (int round = 0; round < 2000; ++round) {
    const Piece constraint = hard_constraint();
    const Reading reading = read_text(header + constraint.text);
    ASSERT_EQ(reading.error, "") << constraint.text;
    auto solutions = solutions_of(reading.model);
    for (unsigned bits = 0; bits < 1U << own; ++bits) {
      ASSERT_EQ(std::ssize(solutions[bits]), constraint.value(bits)) << constraint.text << bits;
      ASSERT_EQ(!find_violation(reading.model, assignment_of(bits, own)),
                constraint.value(bits) == 1)
          << constraint.text << bits;
    }
  }
}

TEST_F(RandomText, OpbObjectivesKeepTheirSignAndConstant) {
  for (int round = 0; round < 500; ++round) {
    const Piece cost = sum();
    const Piece constraint = hard_constraint();
    const int sign = round % 2 == 0 ? 1 : -1;
    expect_optimization(
        fmt::format("{}{}: {};\n{}", header, sign == 1 ? "min" : "max", cost.text, constraint.text),
        constraint.value, cost, sign);
  }
  EXPECT_GT(checked_, 450);
}

TEST_F(RandomText, WboChargesBrokenConstraintsAndKeepsBelowTop) {
  for (int round = 0; round < 500; ++round) {
    const int top = round % 2 == 0 ? draw(0, 8) : 100;
    Piece cost{top == 100 ? "soft: ;\n" : fmt::format("soft: {} ;\n", top),
               [](unsigned) { return 0; }};
    for (int left = draw(0, 3); left > 0; --left) {
      const int weight = draw(0, 5);
      cost = charged(cost, fmt::format("[{}]{}", weight, one_of({"", " "})), weight, comparison());
    }
    expect_optimization(
        header + cost.text, [&](unsigned bits) { return cost.value(bits) < top; }, cost);
  }
  EXPECT_GT(checked_, 400);
}

TEST_F(RandomText, WcnfIsTheSameOldAndNew) {
  for (int round = 0; round < 300; ++round) {
    Piece cost{"0 4 0\n", [](unsigned) { return 0; }};
    for (int left = draw(0, 4); left > 0; --left) {
      const int weight = draw(-2, 6);
      cost = charged(cost, fmt::format("{} ", weight), weight, clause());
    }
    const Piece hard = clause();
    expect_optimization(cost.text + "h " + hard.text, hard.value, cost);
    expect_optimization(fmt::format("p wcnf 4 1 7\n{} {}{}", draw(7, 8), hard.text, cost.text),
                        hard.value, cost);
    expect_optimization("p wcnf 4 1\n" + cost.text, [](unsigned) { return 1; }, cost);
  }
  EXPECT_EQ(checked_, 900);
}

Model model_of(const std::string& text, const std::string& name = "f") {
  Reading reading = read_text(text, std::string_view::npos, name);
  EXPECT_EQ(reading.error, "") << text;
  return std::move(reading.model);
}

TEST(Weights, CornerCasesHaveTheirKnownAnswers) {
  EXPECT_EQ(solutions_of(model_of("1 x1 2 x2 0 x3 1 x4 >= 3;")).size(), 6U);
  EXPECT_EQ(solutions_of(model_of("10 a 5 b != 5;")).size(), 3U);
  for (const auto& [text, optimum] : std::vector<std::pair<std::string, std::optional<Weight>>>{
           {"min: 3 ~x1 2 x2 ; 1 x1 1 x2 >= 1 ; 1 x1 <= 0 ;", 5},
           {"max: 3 x1 2 x2 ; 1 x1 1 x2 <= 1 ;", 3},
           {"min: 2 only -7;", -7},
           {"min: ;", 0},
           {"h 1 0\n4 0\n2 -1 0", 6},
           {"h 1 0\n-3 -1 0", -3},
           {"h 1 0\nh -1 0\n2 1 0", std::nullopt},
           {"h 1 2 0", 0},
           {"h -1 0\nh -2 0\n3 1 2 0\n3 1 2 0", 6},
           {"p wcnf 0 0", 0},
           {"p wcnf 1 2 18446744073709551615\n18446744073709551615 1 0\n5 -1 0", 5},
           {"h 1 0\n4611686018427387903 -1 0\n4611686018427387903 0", max_weight_sum},
           {"max: -9223372036854775806 a; a >= 1;", -max_weight_sum},
           {"soft: 99999999999999999999;\n[99999999999999999999] a >= 1;\n[2] a <= 0;", 2},
       }) {
    EXPECT_EQ(optimum_of(model_of(text)), optimum) << text;
  }
}

TEST(Weights, OnlyTheNameTellsSoftClausesWithoutAHeader) {
  EXPECT_EQ(optimum_of(model_of("3 1 0\n2 -1 0", "f.WCNF.xz")), 2);
  EXPECT_EQ(optimum_of(model_of("c nothing\n", "f.wcnf")), 0);
  EXPECT_EQ(optimum_of(model_of("", "f.wcnf")), 0);
  EXPECT_TRUE(model_of("3 1 0", "f.wcnf").values_as_bits);
  EXPECT_FALSE(model_of("p cnf 3 1\n3 1 0", "f.wcnf").objective);
}

TEST(Weights, DecimalsAreExact) {
  for (const auto& [text, optimum] : std::vector<std::pair<std::string, std::string>>{
           {"h -1 0\nh -2 0\n3 1 0\n-2 2 0\n0.1 1 0\n2e-01 2 0\n0.005 1 2 0", "1.305"},
           {"p wcnf 1 3 2.5\n2.50 -1 0\n2.49 1 0\n2 1 0", "4.49"},
           {"p wcnf+ 2 3 9\n9 1 2 >= 2\n3 1 2 <= 1\n0.5 w 2*1 3*2 < 5", "3.5"},
           {"max: 0.1 a 0.2 b -1;", "-0.7"},
           {"min: 1.5 a 1.5 b; 0.1 a 0.2 b = 0.3;", "3"},
           {"soft: 3;\n[2] a b >= 1;\n[0.99] a >= 1;\na = 0;", "2.99"},
           {"soft: 2.99;\n[2] a b >= 1;\n[0.99] a >= 1;\na = 0;", "none"},
       }) {
    const Model model = model_of(text);
    const std::optional<Weight> units = optimum_of(model);
    EXPECT_EQ(units ? decimal_text(*units, model.decimals) : "none", optimum) << text;
  }
}

TEST(Weights, ABoundIsRoundedTowardTheBetterCosts) {
  const Model least = model_of("min: 0.5 a;");
  const Model most = model_of("max: 0.5 a;");
  for (const auto& [text, down, up] : std::vector<std::tuple<std::string, Weight, Weight>>{
           {"2", 20, 20},
           {"0.25", 2, 3},
           {"-0.25", -3, -2},
           {"-0.01", -1, 0},
           {"0.50", 5, 5},
           {"1e+30", WeightedConstraint::unbounded, WeightedConstraint::unbounded}}) {
    EXPECT_EQ(std::pair(to_bound(least, text), to_bound(most, text)), std::pair(down, up)) << text;
  }
}

TEST(Weights, AnyBoundIsSafe) {
  constexpr Weight lowest = std::numeric_limits<Weight>::min();
  constexpr Weight highest = std::numeric_limits<Weight>::max();
  const auto count = [](const std::string& text, Weight bound) {
    return solutions_of(with_bound(model_of(text), bound)).size();
  };
  const std::string terms = " -4611686018427387904 a 4611686018427387902 b;";
  EXPECT_EQ(count("min:" + terms, lowest), 0U);
  EXPECT_EQ(count("min:" + terms, highest), 4U);
  EXPECT_EQ(count("min:" + terms, -2), 2U);
  EXPECT_EQ(count("max:" + terms, lowest), 4U);
  EXPECT_EQ(count("max:" + terms, highest), 0U);
  EXPECT_EQ(count("max:" + terms, -2), 3U);
  EXPECT_THROW(count("a >= 1;", 0), InputError);
}

TEST(Weights, EachStatementTakesItsSimplestForm) {
  const Model soft =
      flattened(model_of("soft:;\n[2] -1 x1 >= 0;\n[3] 1 x2 = 0;\n[4] x1 + x2 >= 1;"));
  EXPECT_EQ(soft.variables, 3);
  EXPECT_EQ(soft.names, (std::vector<std::string>{"x1", "x2"}));
  EXPECT_EQ(soft.objective->terms,
            (std::vector<WeightedLit>{{2, Lit(1)}, {3, Lit(2)}, {4, Lit(3)}}));

  const Model products = flattened(model_of("2 a b 3 b a -1 c >= 1; 1 a b 1 c c >= 1;"));
  EXPECT_EQ(products.variables, 4);
  const WeightedConstraint written = products.weighted[0];
  EXPECT_EQ(std::vector(written.terms.begin(), written.terms.end()),
            (std::vector<WeightedLit>{{2, Lit(4)}, {3, Lit(4)}, {-1, Lit(3)}}));

  const Model bounded = flattened(with_bound(model_of("min: 5 a 5 b 5 c;"), 12));
  EXPECT_EQ(bounded.weighted.size(), 0U);
  EXPECT_EQ(bounded.constraints[0].at_most, 2);
}

TEST(Weights, PackingKeepsWeightsObjectiveAndHelpers) {
  const Model model =
      model_of("p wcnf 900000 3 9\nc p show 70 0\n9 -5 0\n2 5 800000 0\n3 -800000 0");
  const Model flat = flattened(model);
  const PackedModel packed(flat);
  ASSERT_EQ(packed.model().variables, 4);
  EXPECT_EQ(packed.model().shown, std::vector{Var(2)});
  EXPECT_EQ(optimum_of(packed.model()), 2);

  const Model bounded = flattened(with_bound(model, 2));
  const PackedModel decision(bounded);
  EXPECT_EQ(decision.model().bound_row, (Row{Row::Kind::weighted, 0}));
  const auto solutions = solutions_of(decision.model());
  ASSERT_EQ(solutions.size(), 2U);
  EXPECT_EQ(penalty_of(model, decision.unpack(solutions.begin()->second.front())), 2);
}

TEST(Weights, AnObjectiveThatIsSetAsideKeepsItsOrder) {
  const Model model = with_bound(model_of("min: 1 c 2 b 3 a;"), std::nullopt);
  EXPECT_EQ(reordered(model, Order::grouped).objective, model.objective);
}

TEST(Weights, GroupedOrderTakesTheStrongestPullAndThenTheLowestVariable) {
  constexpr std::size_t count = 200;
  Random random(1);
  Model model;
  std::vector<std::vector<Lit>> groups(count);
  for (std::vector<Lit>& group : groups) {
    while (group.size() < 2 || random.below(2) == 0)
      group.emplace_back(1 + static_cast<int>(random.below(count)));
    model.add_clause(group);
  }
  model.add(at_most(5, groups.emplace_back(first_variables(count))));

  const Model grouped = reordered(model, Order::grouped);
  std::map<Lit, double> waiting;
  for (const Lit x : groups.back()) waiting[x] = 0;
  std::vector<int> pulls(groups.size());
  for (const Lit next : grouped.constraints[0].literals) {
    ASSERT_EQ(next,
              std::ranges::max_element(waiting, {}, [](auto one) { return one.second; })->first);
    waiting.erase(next);
    for (std::size_t index = 0; index < groups.size(); ++index) {
      const std::vector<Lit>& group = groups[index];
      for (auto left = std::ranges::count(group, next); left > 0 && pulls[index]++ < 3; --left) {
        for (const Lit x : group) {
          if (waiting.contains(x))
            waiting[x] += 1 / static_cast<double>(group.size() * group.size());
        }
      }
    }
  }
}

TEST(Weights, GroupedOrderFollowsWeightedConstraints) {
  const Model model = model_of("1 x1 2 x2 3 x3 4 x4 <= 5; 2 x1 3 x3 <= 4; 2 x2 3 x4 <= 4;");
  const Model grouped = reordered(model, Order::grouped);
  const auto terms = grouped.weighted[0].terms;
  EXPECT_EQ(std::vector(terms.begin(), terms.end()),
            (std::vector<WeightedLit>{{1, Lit(1)}, {3, Lit(3)}, {2, Lit(2)}, {4, Lit(4)}}));
}

}  // namespace
}  // namespace amk::test
