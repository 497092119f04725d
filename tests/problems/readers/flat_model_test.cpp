// A model keeps what was stated, and each flat row knows where it comes from.

#include <amk/problems/random.hpp>
#include <amk/problems/row_text.hpp>
#include <amk/problems/stated_rows.hpp>

#include <gtest/gtest.h>
#include <tests/problems/readers/reading.hpp>
#include <tests/problems/readers/solutions.hpp>

namespace amk::test {
namespace {

using enum Row::Kind;

/// The origin of each flat row of a kind, or `-`.
std::string origins(const Model& stated, Row::Kind kind) {
  const FlatModel flat(stated, FlatModel::Use::solve);
  std::string text;
  for (Row row{kind, 0}; row.index < flat.model().row_counts()[static_cast<std::size_t>(kind)];
       ++row.index) {
    const std::optional<RowId> id = flat.origin(row);
    text += (id ? describe(stated, *id) : "-") + ";";
  }
  return text;
}

TEST(Runs, HoldAnyList) {
  Random random(1);
  Runs runs;
  std::vector<Runs::Value> list{0};
  runs.push_back(0);
  while (list.size() < 500) {
    const auto step = static_cast<Runs::Value>(1 + random.below(3));
    for (std::size_t left = random.below(5); left > 0; --left) {
      runs.push_back(list.emplace_back(list.back() + step));
    }
  }
  for (Runs::Value value = 0; value < list.back() + 5; ++value) {
    const std::optional<std::size_t> index = runs.find(value);
    ASSERT_EQ(index.has_value(), std::ranges::binary_search(list, value));
    ASSERT_EQ(index ? list[*index] : value, value);
  }
  for (const Runs::Value value : {7U, 7U, 7U, 5U, 3U, 1U, 0U})
    runs.push_back(list.emplace_back(value));
  for (std::size_t index = 0; index < list.size(); ++index) ASSERT_EQ(runs[index], list[index]);
}

TEST(StatedModel, RowsKeepTheirLabelLineAndText) {
  const std::vector<std::string> texts{"+1 a +1 ~b >= 1",
                                       "+2 a +3 b <= 4",
                                       "+1 a b -2 c != 1",
                                       "[4] +1 a +1 c >= 1",
                                       "a ~b ==> +1 c = 1",
                                       "[2] +1 a +1 b = 1",
                                       "c <==> +1 a +18446744073709551616 b > 1",
                                       "a ==> +1 b +1 c <= 1"};
  std::string file = "soft: ;\n@first ";
  for (const std::string& text : texts) file += text + ";\n\n";
  const Model model = read_text(file).model;
  EXPECT_EQ(model.variables, 3);
  for (std::uint32_t id = 0; id < texts.size(); ++id) {
    // A soft row's weight is told apart from its text.
    EXPECT_EQ(in_words(model, {id}).at(0).text, texts[id].substr(texts[id][0] == '[' ? 4 : 0));
    EXPECT_EQ(model.id_of(model.row_of(RowId{id})), RowId{id});
    EXPECT_EQ(describe(model, RowId{id}),
              id == 0 ? "first (line 2)" : "line " + std::to_string(2 + 2 * id));
  }
}

TEST(StatedModel, RowsThatWereAddedToTheListsHaveIdsToo) {
  Model model;
  model.variables = 2;
  const std::array both{Lit(1), Lit(2)};
  model.clauses.add(Lit(1));
  model.add_clause(both, {.label = "named"});
  model.constraints.add(at_most(1, both));
  model.clauses.add(Lit(2));
  EXPECT_EQ(origins(model, clause) + origins(model, constraint),
            "clause 1;named;clause 3;cardinality constraint 1;");
  model.add_soft_clause(1, both);
  EXPECT_EQ(origins(model, clause), "clause 1;named;soft clause 1;clause 3;");
  EXPECT_EQ(find_violation(model, assignment_of(3, 2)), "cardinality constraint 1 is false");
}

TEST(FlatModel, BorrowsAPlainModel) {
  const Model model = with_bound(read_text("min: 2 a -3 b;\n2 a 3 b <= 4;").model, std::nullopt);
  EXPECT_EQ(&FlatModel(model, FlatModel::Use::solve).model(), &model);
}

TEST(FlatModel, RowsKnowTheirOrigin) {
  const Model model =
      with_bound(read_text("min: 2 a 3 b;\n@p 1 a b 1 c >= 1;\n2 a 3 c != 2;\na >= 1;").model, 4);
  EXPECT_EQ(origins(model, clause), "-;-;-;p (line 2);line 4;");
  EXPECT_EQ(origins(model, weighted), "line 3;line 3;-;");

  const FlatModel decision(model, FlatModel::Use::solve);
  EXPECT_EQ(decision.model().bound_row, (Row{weighted, 2}));
  EXPECT_EQ(decision.model().objective->terms, model.objective->terms);
  EXPECT_EQ(decision.restore(Assignment(5)).variables(), 3);
  const FlatModel search(model, FlatModel::Use::optimize);
  EXPECT_EQ(search.model().bound_row, std::nullopt);
  EXPECT_EQ(search.model().objective->max_penalty, 4);
}

TEST(StatedModel, ACopyGoesOnAlone) {
  const Model original = read_text("soft: 100;\n[5] a >= 1;\n~a >= 1;").model;
  Model copy = original;
  copy.minimize({{{1, Lit(2)}}});
  EXPECT_EQ(optimum_of(copy), 5);
  copy.add_soft_clause(-2, std::array{Lit(1), Lit(2)});
  copy.maximize({{{1, Lit(2)}}}, 10);
  EXPECT_EQ(optimum_of(copy), 7);
  copy.add_soft_clause(200, std::array{Lit(1)});
  EXPECT_EQ(optimum_of(copy), std::nullopt);
  EXPECT_EQ(optimum_of(original), 5);
}

}  // namespace
}  // namespace amk::test
