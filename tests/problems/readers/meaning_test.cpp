// What the readers make of a text, against the text's own arithmetic on every assignment.

#include <amk/problems/packed_model.hpp>

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <tests/problems/readers/reading.hpp>
#include <tests/problems/readers/solutions.hpp>

#include <array>
#include <random>

namespace amk::test {
namespace {

constexpr int variables = 4;

Assignment assignment(unsigned bits) { return assignment_of(bits, variables); }

template <class Truth>
void expect_meaning(const std::string& text, Truth truth) {
  const Reading reading = read_text(text);
  ASSERT_EQ(reading.error, "") << text;
  for (unsigned bits = 0; bits < 1U << variables; ++bits) {
    const Assignment values = assignment(bits);
    ASSERT_EQ(!find_violation(reading.model, values), truth(values)) << text << "\nat " << bits;
  }
}

class Meaning : public testing::Test {
 protected:
  int draw(int least, int most) { return std::uniform_int_distribution(least, most)(engine_); }
  Lit draw_literal() { return Lit(draw(1, variables) * (draw(0, 1) == 0 ? 1 : -1)); }

 private:
  std::mt19937 engine_{1};
};

TEST_F(Meaning, WeightedSumsInOpbAndCnfPlus) {
  const std::array relations{"<", "<=", "=", ">=", ">"};
  for (int round = 0; round < 1000; ++round) {
    std::vector<std::pair<int, Lit>> terms;
    std::string opb;
    std::string cnf_plus = "p cnf+ 4 1\nw ";
    const int size = draw(1, 3);
    for (int count = draw(0, 6); count > 0; --count) {
      const auto [weight, lit] =
          terms.emplace_back(round % 2 == 0 ? size * draw(-1, 1) : draw(-5, 5), draw_literal());
      opb += fmt::format("{:+} {}x{} ", weight, lit.negative() ? "~" : "", lit.var().number());
      cnf_plus += fmt::format("{}*{} ", weight, lit.dimacs());
    }
    const auto relation = static_cast<std::size_t>(draw(0, 4));
    const int bound = draw(-4 * size, 4 * size);
    const auto truth = [&](const Assignment& values) {
      int sum = 0;
      for (const auto& [weight, lit] : terms) sum += values[lit] ? weight : 0;
      return std::array{(sum < bound), sum <= bound, sum == bound, sum >= bound,
                        (sum > bound)}[relation];
    };
    expect_meaning(fmt::format("{}{} {} ;", opb, relations[relation], bound), truth);
    expect_meaning(fmt::format("{}{} {}", cnf_plus, relations[relation], bound), truth);
  }
}

TEST_F(Meaning, CountsInKnfAndCnfPlus) {
  for (int round = 0; round < 300; ++round) {
    std::vector<Lit> literals;
    std::string list;
    for (int left = draw(0, 6); left > 0; --left) {
      list += fmt::format("{} ", literals.emplace_back(draw_literal()).dimacs());
    }
    const int bound = draw(-1, 7);
    const Lit guard = draw_literal();
    const auto count = [&](const Assignment& values) {
      return std::ranges::count_if(literals, [&](Lit lit) { return values[lit]; });
    };
    const auto at_least = [&](const Assignment& values) { return count(values) >= bound; };
    expect_meaning(fmt::format("p knf 4 1\nk {} {}0", bound, list), at_least);
    expect_meaning(fmt::format("p cnf+ 4 1\n{}>= {}", list, bound), at_least);
    expect_meaning(fmt::format("p cnf 4 1\n{}<= {}", list, bound),
                   [&](const Assignment& values) { return count(values) <= bound; });
    expect_meaning(fmt::format("p cnf 4 1\n{}0", list),
                   [&](const Assignment& values) { return count(values) > 0; });
    expect_meaning(fmt::format("p knf 4 1\ng {} {} {}0", bound, guard.dimacs(), list),
                   [&](const Assignment& values) { return values[guard] || at_least(values); });
  }
}

TEST_F(Meaning, HugeNumbersDoNotWrap) {
  const auto always = [](const Assignment&) { return true; };
  const auto never = [](const Assignment&) { return false; };
  expect_meaning("-1 x1 -1 x2 <= 9223372036854775807;", always);
  expect_meaning("-1 x1 -1 x2 > 9223372036854775807;", never);
  expect_meaning("1 x1 1 x2 >= -9223372036854775808;", always);
  expect_meaning("1 x1 1 x2 < -9223372036854775808;", never);
  expect_meaning("1 x1 1 x2 = 4294967297;", never);
  expect_meaning("p knf 2 1\nk 4294967297 1 2 0", never);
  expect_meaning("-9223372036854775808 x1 -9223372036854775808 x2 >= -9223372036854775808;",
                 [](const Assignment& values) { return !values[Var(1)] || !values[Var(2)]; });
}

TEST(PackedModel, ClosesGapsAndRestoresTheNumbers) {
  const Model model = read_text("p knf 9000000 2\n-7 0\ng 2 -500 7 -8000000 9000000 0").model;
  const PackedModel packed(model);
  ASSERT_EQ(packed.model().variables, variables);
  int solutions = 0;
  for (unsigned bits = 0; bits < 1U << variables; ++bits) {
    const bool solves = !find_violation(packed.model(), assignment(bits));
    EXPECT_EQ(solves, !find_violation(model, packed.unpack(assignment(bits))));
    solutions += solves ? 1 : 0;
  }
  EXPECT_EQ(solutions, 5);
}

}  // namespace
}  // namespace amk::test
