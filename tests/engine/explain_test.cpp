#include <amk/engine/explain.hpp>

#include "tests/engine/small_models.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <set>

namespace amk::small {
namespace {

/// Rows of every kind over five variables, one on each line, and which of them each point keeps.
struct Quarrel {
  static constexpr int variables = 5;
  std::string text = "min: +1 x1 +2 x2 +1 x3 +3 x4 +1 x5 ;\n";
  std::optional<Weight> bound;
  std::set<unsigned> kept;

  explicit Quarrel(std::uint64_t seed) {
    Random random(seed);
    if (seed % 3 == 0) bound = static_cast<Weight>(random.below(6)) - 1;
    const auto literal = [&] {
      return (random.below(3) == 0 ? " ~x" : " x") + std::to_string(1 + random.below(variables));
    };
    std::vector<Model> alone;
    while (alone.size() < 4 + seed % 7) {
      std::string row = random.below(4) == 0 ? literal() + " ==>" : "";
      for (std::size_t size = 2 + random.below(3); size > 0; --size) {
        row += " +" + std::to_string(1 + random.below(1 + seed % 4)) + literal();
        if (random.below(8) == 0) row += literal();
      }
      row += std::array{" >= ", " <= ", " = ", " != "}.at(random.below(4));
      row += std::to_string(1 + random.below(2)) + " ;\n";
      text += row;
      alone.push_back(parse("* #variable= 5 #constraint= 1\n" + row));
    }
    const Model costs = parse(text);
    for (unsigned bits = 0; bits < 1U << variables; ++bits) {
      const Assignment values = values_of(bits, variables);
      unsigned rows = 0;
      for (std::size_t row = 0; row < alone.size(); ++row)
        rows |= (find_violation(alone[row], values) ? 0U : 1U) << row;
      if (!bound || cost_of(costs, values) <= *bound) kept.insert(rows);
    }
    all = (1U << alone.size()) - 1;
  }

  bool can_hold(unsigned rows) const {
    return std::ranges::any_of(kept, [&](unsigned some) { return (some & rows) == rows; });
  }

  unsigned all = 0;
};

unsigned as_bits(const RowNumbers& rows) {
  unsigned bits = 0;
  for (const std::size_t row : rows) bits |= 1U << row;
  return bits;
}

Explanation explained(const Quarrel& quarrel, Explain side, std::uint64_t seed) {
  const Model model = with_bound(parse(quarrel.text), quarrel.bound);
  Explanation last;
  const auto check = [&](const Explanation& now) {
    last = now;
    if (!now.rows || quarrel.kept.empty()) return;
    const unsigned rows = as_bits(*now.rows);
    EXPECT_TRUE(side == Explain::drop ? quarrel.can_hold(quarrel.all & ~rows)
                                      : !quarrel.can_hold(rows));
  };
  const Context context{.tuning = seed % 2 == 0 ? tiny_tuning(seed / 2) : Tuning()};
  const bool is_feasible = quarrel.can_hold(quarrel.all);
  EXPECT_EQ(explain(model, side, {}, SolverSpec(seed < 4 ? "z3" : "cadical"), context, check),
            is_feasible ? Answer::sat : Answer::unsat);
  EXPECT_EQ(last.solution.has_value(), is_feasible);
  EXPECT_EQ(last.is_minimal, !is_feasible);
  return last;
}

TEST(Explain, AConflictNeedsEachOfItsRows) {
  int conflicts = 0;
  for (std::uint64_t seed = 0; seed < 300 && !HasFailure(); ++seed) {
    const Quarrel quarrel(seed);
    SCOPED_TRACE(quarrel.text);
    const RowNumbers rows = explained(quarrel, Explain::conflict, seed).rows.value_or(RowNumbers());
    for (const std::size_t row : rows) EXPECT_TRUE(quarrel.can_hold(as_bits(rows) & ~(1U << row)));
    conflicts += rows.size() > 1 ? 1 : 0;
  }
  EXPECT_GT(conflicts, 50);
}

TEST(Explain, NoFewerRowsCanBeDropped) {
  for (std::uint64_t seed = 0; seed < 200 && !HasFailure(); ++seed) {
    const Quarrel quarrel(seed);
    SCOPED_TRACE(quarrel.text);
    int fewest = quarrel.kept.empty() ? 0 : 32;
    for (const unsigned rows : quarrel.kept)
      fewest = std::min(fewest, std::popcount(quarrel.all & ~rows));
    EXPECT_EQ(std::ssize(explained(quarrel, Explain::drop, seed).rows.value_or(RowNumbers())),
              fewest);
  }
}

}  // namespace
}  // namespace amk::small
