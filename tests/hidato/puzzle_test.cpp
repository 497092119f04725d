// The reader, the checker and the generator.

#include <amk/cnf/errors.hpp>
#include <amk/problems/hidato/reader.hpp>

#include "tests/hidato/brute_force.hpp"

#include <gtest/gtest.h>

namespace amk::hidato::testing {
namespace {

const Grid clean{2, 3, {1, blank, blocked, blank, 5, blank}};

std::string complaint(std::string_view text, const Marks& marks = {}) {
  try {
    return "accepted " + to_text(parse_puzzle(text, "f", marks));
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(Reader, TakesEverySpelling) {
  for (const char* text : {
           "1 - *\n- 5 -\n",
           "1 \u2013 *\n\u2014 5 \u2212",
           "1 _ x\n__ 5 -",
           "1 - X\n- 05 -",
           "1 - ..\n- 5 -",
           "1\t-\t*\n-\t5\t-\n",
           "1\t\t-\t\t*\n-\t\t5\t\t-\n",
           "1,-,*\n-, 5 ,-\n",
           "1;-;*;\n;;;\n-;5;-;\n",
           ",1,-,*\n,-,5,-\n",
           "\"1\",\"-\",\"*\"\n\"-\",\"5\",\"-\"\n",
           "   1   -   *  \n\t-   5   -\n",
           "1\u00a0-\u00a0*\n-\u202f5 -",
           "# made by me\n\n1 - *\n  # 1 2 3\n\n- 5 -\n#\n",
           "Hidato\n======\n1 - *\n- 5 -",
           "Puzzle 12\n1 - *\n- 5 -",
           "Hidato no. 12\n1 - *\n- 5 -",
           "Hidato - 12 - 3\n1 - *\n- 5 -",
           "2 3\n1 - *\n- 5 -",
           "3 2\n1 - *\n- 5 -",
           "# 2 3\n1 - *\n- 5 -",
           "Easy\n2x3\n1 - *\n- 5 -",
           "\ufeff1 - *\r\n- 5 -\r\n",
           "1 - *\r- 5 -\r",
       }) {
    EXPECT_EQ(complaint(text), "accepted " + to_text(clean)) << text;
  }
}

TEST(Reader, TakesDrawingsTablesListsAndSheets) {
  for (const char* text : {
           "+--+--+--+\n| 1|  |**|\n+--+--+--+\n|  | 5|  |\n+--+--+--+\n",
           "Easy\n.-----------.\n| 1 | - | X |\n|---+---+---|\n| - | 5 | - |\n'-----------'",
           "+-------+\n| 1 - * |\n| - 5 - |\n+-------+",
           "+-+-+-+\n|1| |*|\n|-|-|-|\n| |5| |\n+-+-+-+",
           "+--+--+--+\n|  |  |  |\n| 1|  | *|\n+--+--+--+\n|  |  |  |\n|  | 5|  |\n+--+--+--+",
           "┌──┬──┬──┐\n│ 1│  │██│\n├──┼──┼──┤\n│  │ 5│  │\n└──┴──┴──┘",
           "# mine\n╔═╤═╤═╗\r\n║1│ │▒║\r\n╟─┼─┼─╢\r\n║ │5│ ║\r\n╚═╧═╧═╝\r\n",
           "```\n┏━━━━━┓\n┃1┃ ┃■┃\n┃ ┃5┃ ┃\n┗━━━━━┛\n```",
           " 1 │   │ *\n───┼───┼───\n   │ 5 │",
           "| 1 |   | * |\n|---|:-:|--:|\n|   | 5 |   |",
           "|1||*|\n|-|-|-|\n||5||",
           "1 |   | x\n--- | --- | ---\n  | 5 |",
           "## Puzzle\n| left | mid | right |\n|---|---|---|\n| 1 | | * |\n| | 5 | |",
           "1|-|*\n-|5|-",
           "1,,*\n,5,\n",
           "Puzzle 12;;\n1;;x\n;5;",
           "2x3\n\"1\",\"\",\"*\"\n\"\",\"5\",\"\"",
           "1\t\t*\n\t5\t\n",
           "1\t \t*\n \t5\t \n",
           "Hidato,,,\n,,,\n,1,,*\n,,5,\n,,,",
           "[[1, '-', '*'], ['-', 5, '-']]",
           "grid = [\n  [1, \"\", \"*\"],  # top\n  [\"\", 5, \"\"],\n]\n",
           "int grid[2][3] = {{1, _, x},\n {_, 5,\n _}};",
           "(1, -, *)\n(-, 5, -)",
           "[[1,,*],[,5,\"\"]]",
           "A = [1 - *; - 5 -];",
       }) {
    EXPECT_EQ(complaint(text), "accepted " + to_text(clean)) << text;
  }
}

TEST(Reader, KeepsRowsAndColumnsThatAreAllBlank) {
  for (const char* text : {
           "1,,3\n,,\n7,,9",
           "|1| |3|\n|---|---|---|\n| | | |\n|7| |9|",
           "+-+-+-+\n|1|-|3|\n|-|-|-|\n|7|-|9|\n+-+-+-+",
           "array([[1, 0, 3],\n       [0, 0, 0],\n       [7, 0, 9]], dtype=int8)",
           "1.0,,3.0\n,,\n7.0,,9.0",
           "[[ 1. nan  3.]\n [nan nan nan]\n [ 7. nan  9.]]",
           "[[1 0 3]\n [0 0 0]\n [7 0 9]]",
           "[[1, null, 3], [null, null, null], [7, null, 9]]",
       }) {
    EXPECT_EQ(complaint(text), "accepted 1 - 3\n- - -\n7 - 9\n") << text;
  }
  EXPECT_EQ(complaint(",1,\n,,6"), "accepted - 1 -\n- - 6\n");
  EXPECT_EQ(complaint(",1,\n,,5", {{""}, {}}), "accepted - 1 -\n- - 5\n");
  EXPECT_EQ(parse_puzzle("1,-,\n-,5,-", "f", {{}, {""}}), clean);
  EXPECT_EQ(parse_puzzle("[[1, 0, -1], [0, 5, 0]]", "f", {{"0"}, {"-1"}}), clean);
}

TEST(Reader, RefusesWhatCouldBeMisread) {
  for (const auto& [text, start] : std::initializer_list<std::pair<const char*, const char*>>{
           {",1,\n,,5", "f:1:1: a wholly empty row or column"},
           {"1,,3\n,,\n,6,", "f:1:3: a wholly empty row or column"},
           {"1,,3\n,5", "f:2:3: this row has 2 cells"},
           {"oo,,3\n,5,", "f:1:1: unknown mark 'oo'"},
           {"#N/A,,3\n,5,", "f:1:1: this may be a comment or a row"},
           {"about 1,-,3\n-,5,-", "f:1:1: unknown mark 'about'"},
           {"about 1,,3\n,5,", "f:1:1: a field of this row holds several cells"},
           {"1.000,,3\n,5,", "f:1:1: unknown mark '1.000'"},
           {"#,,3\n,5,", "f:1:1: this may be a comment or a row"},
           {"## 1 -\n- - -", "f:1:1: this may be a comment or a row"},
           {"2,3,\n1,,3\n,5,", "f:1:1: this may be a size line or a row"},
           {",1,2,3\n1,1,,\n2,,5,\n3,,,9", "f:1:1: the first column seems to number the rows"},
           {",aa,bb\n1,-,-\n2,-,5\n3,-,-", "f:2:1: the first column seems to number the rows"},
           {"| # | 1 |\n| 2 |   |", "f:1:3: unknown mark '#'"},
           {"| 1 | - |\n|   | 4 |", "f:2:5: an empty cell may be blank or blocked"},
           {"| 1 | - |\n| - | - |\n| 5 | - |", "f:2:3: this may be a row or a line"},
           {"| | |\n|---|---|\n|1| |\n| |4|", "f:1:3: this may be an empty header"},
           {"| 1 || 2 |\n|   || 4 |", "f:2:6: || may be a thick line"},
           {"a | 1 |   |\nb |   | 4 |", "f:1:1: this row has a bar at one end only"},
           {" 1 2 3\n|1| | |\n| | |6|", "f:1:2: this line is outside the drawn grid"},
           {"+-+-+\n|1| |\n+-+-+-+\n  | |4|\n  +-+-+", "f:4:6: the drawing is no full rectangle"},
           {"+-+ +-+\n|1| |2|\n+-+-+-+\n| | | |\n+-+-+-+", "f:1:1: the drawing is no full"},
           {"| 1 2 |   |\n| 3 4 |   |", "f:1:3: a field of this row holds several cells"},
           {"[1, 0, 0, 4]", "f:1:1: the list does not show the rows"},
           {"[1][ ]\n[ ][4]", "f:2:1: the list does not show the rows"},
           {"[[1, 0],\n [0, 4],", "f:2:9: the file ends before the list is closed"},
           {"[[1, 0], 7, [0, 4]]", "f:1:10: '7' is in no row"},
           {"[[1, 0],\n [0]]", "f:2:4: this row has 1 cell"},
           {"[[1, 0], [-1, 3]]", "f:1:11: unknown mark '-1'"},
           {"[[1, 0], [None, 3]]", "f:1:6: '0' may be blank or blocked"},
       }) {
    EXPECT_TRUE(complaint(text).starts_with(start)) << text << "\n" << complaint(text);
  }
}

TEST(Reader, TellsASizeLineFromARow) {
  EXPECT_EQ(parse_puzzle("2 2\n1 -\n- -", "f").rows, 2U);
  EXPECT_EQ(parse_puzzle("1 2\n- -\n- -", "f").rows, 3U);
  EXPECT_EQ(parse_puzzle("2 x 4\n- - -\n- - -", "f").rows, 3U);
  EXPECT_EQ(parse_puzzle("3 x 3\n- - -\n- - -\n- - -", "f").rows, 3U);
  EXPECT_EQ(parse_puzzle("1\n-", "f").rows, 2U);
  EXPECT_EQ(parse_puzzle("2\n1 -\n- -", "f").rows, 2U);
  EXPECT_EQ(parse_puzzle("4x2\n3 2\n- -\n- -\n- -", "f").rows, 4U);
}

TEST(Reader, TakesADotOrZeroAsBlankOnlyWhereItIsTheOnlyMark) {
  EXPECT_EQ(to_text(parse_puzzle("1 .\n. 4", "f")), "1 -\n- 4\n");
  EXPECT_EQ(to_text(parse_puzzle("1 0\n0 4", "f")), "1 -\n- 4\n");
  EXPECT_EQ(parse_puzzle("1 0 .\n0 5 0", "f", {{"0"}, {"."}}), clean);
  EXPECT_EQ(parse_puzzle("1 - 0\n- 5 -", "f", {{}, {"0"}}), clean);
  EXPECT_EQ(parse_puzzle("1 ? \u22121\n? 5 ?", "f", {{"?"}, {"-1"}}), clean);
  EXPECT_EQ(to_text(parse_puzzle("# note\n# 1\n- #", "f", {{}, {"#"}})), "* 1\n- *\n");
  EXPECT_EQ(complaint("1 0", {{"0"}, {"0"}}), "'0' cannot be both blank and blocked");
}

TEST(Reader, NamesThePlaceAndTheCause) {
  for (const auto& [text, start] : std::initializer_list<std::pair<const char*, const char*>>{
           {"", "f:1:1: there is no grid"},
           {"# only\n", "f:1:1: there is no grid"},
           {"* *\n* *", "f:1:1: every cell is blocked"},
           {"1 - -\n- -\n- - -", "f:2:4: this row has 2 cells, but the one on line 1 has 3"},
           {"1 - -\n\n- - - 7", "f:3:7: this row has 4 cells"},
           {"1 - -\n\u2013 \u2013 ?", "f:2:5: unknown mark '?'"},
           {"1 oo - -\n- - - -", "f:1:3: unknown mark 'oo'"},
           {"l - -\n- - -", "f:1:1: unknown mark 'l'"},
           {"12- -\n- - -", "f:1:1: unknown mark '12-'"},
           {"1 -3\n- -", "f:1:3: unknown mark '-3'"},
           {"1 \x96\n- -", "f:1:3: unknown mark '\\x96'"},
           {"1 - \x1b[2J", "f:1:5: unknown mark '\\x1B[2J'"},
           {"[[1,\n  ?], [3, 4]]", "f:2:3: unknown mark '?'"},
           {"1 . *\n. 5 .", "f:1:3: '.' may be blank or blocked, as the file also has '*'"},
           {"1 - 0\n- 5 -", "f:1:5: '0' may be blank or blocked"},
           {"1 0 .\n0 5 0", "f:1:3: '0' may be blank or blocked"},
           {"1,,3\n-,5,6\n7,8,", "f:1:3: an empty cell may be blank or blocked"},
           {"# 1 -\n- - -\n- - -", "f:1:1: this may be a comment or a row"},
           {"3 2\n- -\n- -\n- -", "f:1:1: this may be a size line or a row"},
           {"3 3\n1 - -\n- - -", "f:1:1: this is too short for a row, and as a size it is wrong"},
           {"3 3\n1 - -\n- -\n- - -", "f:3:4: this row has 2 cells"},
       }) {
    EXPECT_TRUE(complaint(text).starts_with(start)) << text << "\n" << complaint(text);
  }
}

TEST(Reader, HoldsToItsLimits) {
  const auto square = [](std::size_t side) {
    return to_text({side, side, std::vector(side * side, blank)});
  };
  EXPECT_EQ(parse_puzzle(square(128), "f").open_cells(), max_squares);
  EXPECT_THROW(parse_puzzle(square(129), "f"), LimitError);
  EXPECT_THROW(parse_puzzle(std::string(max_puzzle_bytes + 1, '\n'), "f"), LimitError);
}

TEST(Checker, AgreesWithBruteForceOnEveryFilling) {
  const Grid puzzle{2, 4, {blank, 2, blocked, blank, blank, blank, blank, blank}};
  const Solutions solutions = brute_force(puzzle);
  ASSERT_FALSE(solutions.empty());
  Grid filled{2, 4, {blocked, 1, 2, 3, 4, 5, 6, 7}};
  do {
    ASSERT_EQ(!broken_rule(puzzle, filled), solutions.contains(filled.squares)) << to_text(filled);
  } while (std::ranges::next_permutation(filled.squares).found);
}

TEST(Checker, RefusesRepeatsGapsAndOtherShapes) {
  const Grid puzzle{2, 2, std::vector(4, blank)};
  EXPECT_FALSE(broken_rule(puzzle, {2, 2, {1, 2, 3, 4}}));
  for (const Grid& wrong : {Grid{2, 2, {2, 2, 3, 4}}, Grid{2, 2, {1, 2, 3, 5}},
                            Grid{2, 2, {1, 2, 3, blank}}, Grid{1, 4, {1, 2, 3, 4}}}) {
    EXPECT_TRUE(broken_rule(puzzle, wrong)) << to_text(wrong);
  }
}

TEST(Checker, NamesAnImpossibleClue) {
  EXPECT_EQ(impossible_clue(parse_puzzle("2 -\n- 2", "f")),
            "2 is repeated, at row 1, column 1 and at row 2, column 2");
  EXPECT_EQ(impossible_clue(parse_puzzle("- 4294967297\n- *", "f")),
            "the clue at row 1, column 2 is above 3, the number of open cells");
}

TEST(Generator, PlantsASolutionWithTheCluesAskedFor) {
  for (std::uint64_t seed = 0; seed < 64; ++seed) {
    const Recipe recipe{.rows = 3 + seed % 11,
                        .columns = 5 + seed % 7,
                        .clue_percent = 40,
                        .ends = seed % 3 == 0,
                        .shape = static_cast<Shape>(seed % 4),
                        .winding = static_cast<Winding>(seed / 4 % 2),
                        .seed = seed};
    const Grid puzzle = generate_puzzle(recipe);
    EXPECT_EQ(broken_rule(puzzle, generate_solution(recipe)), std::nullopt);
    EXPECT_NEAR(double(puzzle.clues()), 0.4 * double(puzzle.open_cells()), 0.5);
    if (recipe.shape == Shape::full || recipe.shape == Shape::rooms) {
      const std::size_t wall = recipe.shape == Shape::rooms ? recipe.rows - 1 : 0;
      EXPECT_EQ(puzzle.open_cells(), recipe.rows * recipe.columns - wall);
    }
    if (recipe.ends) {
      EXPECT_EQ(std::ranges::count(puzzle.squares, 1), 1);
      EXPECT_EQ(std::ranges::count(puzzle.squares, int(puzzle.open_cells())), 1);
    }
  }
  EXPECT_NE(generate_puzzle({.seed = 1}), generate_puzzle({.seed = 2}));
}

TEST(Generator, FlawsLeaveNoSolution) {
  for (const Flaw flaw : {Flaw::ends, Flaw::count}) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
      const Grid puzzle = generate_puzzle({.rows = 3 + seed % 2,
                                           .columns = 5,
                                           .clue_percent = seed / 6 * 20,
                                           .shape = Shape::rooms,
                                           .flaw = flaw,
                                           .seed = seed});
      EXPECT_EQ(impossible_clue(puzzle), std::nullopt);
      EXPECT_TRUE(brute_force(puzzle).empty()) << to_text(puzzle);
    }
  }
}

}  // namespace
}  // namespace amk::hidato::testing
