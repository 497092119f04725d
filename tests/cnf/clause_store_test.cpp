#include <amk/cnf/clause_store.hpp>
#include <amk/cnf/variable_pool.hpp>

#include <gtest/gtest.h>

#include <vector>

namespace amk {
namespace {

TEST(ClauseStore, KeepsClausesFlatAndInOrder) {
  ClauseStore store;
  store.add(Var(1), ~Var(2));
  store.add();
  store.add(std::vector{Lit(-3)});
  EXPECT_EQ(std::vector(store.words().begin(), store.words().end()),
            (std::vector{1, -2, 0, 0, -3, 0}));
  EXPECT_EQ(store.clauses(), 3U);
  EXPECT_EQ(store.literals(), 3U);
}

TEST(BufferedSink, HandsOnEveryClauseWhole) {
  ClauseStore drained;
  BufferedSink sink([&](std::span<std::int32_t> words) {
    EXPECT_TRUE(words.empty() || words.back() == 0);
    drained.add_clauses(words);
  });
  ClauseStore expected;
  for (const int size : {3, 5000, 0, 5000, 100'000, 1}) {
    sink.add(first_variables(size));
    expected.add(first_variables(size));
  }
  sink.flush();
  EXPECT_TRUE(std::ranges::equal(drained.words(), expected.words()));
}

}  // namespace
}  // namespace amk
