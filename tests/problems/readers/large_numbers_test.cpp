// Constraints past 64 bits, against 128-bit arithmetic on every assignment.

#include <amk/problems/random.hpp>

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <tests/problems/readers/reading.hpp>
#include <tests/problems/readers/solutions.hpp>

#include <array>

namespace amk::test {
namespace {

using Huge = __int128;
constexpr int own_count = 4;

/// Counts the ways to give values to the helpers. There are too many to try all, so a constraint is
/// checked as soon as its last variable has a value.
class Completions {
 public:
  explicit Completions(const Model& model)
      : model_(model), ending_at_(static_cast<std::size_t>(model.variables) + 1) {
    for (const WeightedConstraint constraint : model.weighted) {
      int last = constraint.guard ? constraint.guard->var().number() : 0;
      for (const auto term : constraint.terms) last = std::max(last, term.literal.var().number());
      ending_at_[static_cast<std::size_t>(last)].push_back(constraint);
    }
  }

  int count(Assignment& values, int last_set) const {
    for (const WeightedConstraint& constraint : ending_at_[static_cast<std::size_t>(last_set)]) {
      if (!holds(constraint, values)) return 0;
    }
    if (last_set == model_.variables) return find_violation(model_, values) ? 0 : 1;
    int total = 0;
    for (const Lit choice : {Lit(last_set + 1), ~Lit(last_set + 1)}) {
      values.make_true(choice);
      total += count(values, last_set + 1);
    }
    return total;
  }

 private:
  const Model& model_;
  std::vector<std::vector<WeightedConstraint>> ending_at_;
};

class LargeNumbers : public testing::Test {
 protected:
  Huge between(int least, int most) {
    return least + static_cast<int>(random_.below(static_cast<std::size_t>(most - least) + 1));
  }

  /// Near a power of two, where carries run far; or of any bits.
  Huge draw_weight() {
    const Huge size = between(0, 1) == 0 ? (Huge{1} << between(60, 100)) + between(-2, 2)
                                         : (Huge{random_.next()} << between(0, 40)) + between(0, 9);
    return size * between(-1, 1) + between(-1, 1);
  }

  /// Returns the number of helpers. The bound is near a sum that can be reached.
  int expect_exact(const std::array<Huge, own_count>& weights, Huge constant) {
    const auto sum = [&](Huge bits) {
      Huge total = constant;
      for (std::size_t index = 0; index < weights.size(); ++index) {
        total += (bits >> index & 1) * weights[index];
      }
      return total;
    };
    const Huge bound = sum(between(0, 15)) + between(-1, 1);
    const std::size_t relation = random_.below(6);
    const std::string text = fmt::format(
        "{} x1 {} x2 {} x3 {} x4 {:+} {} {};", weights[0], weights[1], weights[2], weights[3],
        constant, std::array{"<", "<=", "=", ">=", ">", "!="}[relation], bound);
    const Reading reading = read_text(text);
    EXPECT_EQ(reading.error, "") << text;
    const Model flat = flattened(reading.model);
    const Completions completions(flat);
    for (unsigned bits = 0; bits < 16 && reading.error.empty(); ++bits) {
      Assignment values = assignment_of(bits, flat.variables);
      const Huge x = sum(bits);
      const std::array truths{(x < bound), x <= bound,  x == bound,
                              x >= bound,  (x > bound), x != bound};
      EXPECT_EQ(!find_violation(reading.model, values), truths[relation]) << text << bits;
      EXPECT_EQ(completions.count(values, own_count), truths[relation] ? 1 : 0) << text << bits;
    }
    return flat.variables - own_count;
  }

 private:
  Random random_{1};
};

TEST_F(LargeNumbers, ACommonFactorIsDividedOut) {
  for (int round = 0; round < 500 && !HasFailure(); ++round) {
    const Huge factor = draw_weight();
    const int helpers = expect_exact({factor * between(-4, 4), factor * between(-4, 4),
                                      factor * between(-4, 4), factor * between(-4, 4)},
                                     draw_weight());
    EXPECT_LE(helpers, 1) << "only != needs one";
  }
}

TEST_F(LargeNumbers, CarriesKeepEachSolutionOnce) {
  int with_carries = 0;
  for (int round = 0; round < 1000 && !HasFailure(); ++round) {
    const int helpers =
        expect_exact({draw_weight(), draw_weight(), draw_weight(), draw_weight()}, draw_weight());
    with_carries += helpers > 2 ? 1 : 0;
  }
  EXPECT_GT(with_carries, 700);
}

TEST_F(LargeNumbers, TheLimitItselfNeedsNoCarry) {
  EXPECT_EQ(flattened(read_text("9223372036854775805 a -1 b >= 1;").model).variables, 2);
  for (int round = 0; round < 200 && !HasFailure(); ++round) {
    expect_exact({max_weight_sum - between(0, 4), between(-2, 2), between(-2, 2), 0}, 0);
  }
}

}  // namespace
}  // namespace amk::test
