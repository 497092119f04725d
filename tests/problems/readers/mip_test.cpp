// LP and MPS. Seeded programs are written in every dialect, and the model that is read must agree
// with the program's own arithmetic at every point of a box.

#include <amk/problems/random.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <tests/problems/readers/reading.hpp>

#include <array>
#include <map>
#include <numeric>

namespace amk::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Point = std::map<std::string, Value>;

/// In hundredths; none if the point is no solution.
std::optional<Weight> cost_at(const Model& model, const Point& point) {
  Assignment values(model.variables);
  for (int number = 0; const std::string& name : model.names) {
    const Value value = point.at(name);
    if (value != 0 && value != 1) return std::nullopt;
    ++number;
    values.make_true(Lit(value == 1 ? number : -number));
  }
  for (const IntegerVariable& x : model.integers.variables) {
    const auto index = static_cast<std::size_t>(x.literal ? x.literal->dimacs() - 1 : 0);
    values.integers.push_back(point.at(x.literal ? model.names[index] : x.name));
  }
  if (find_violation(model, values)) return std::nullopt;
  Weight cost = cost_of(model, values);
  for (int places = model.decimals; places < 2; ++places) cost *= 10;
  return cost;
}

Model mip_from(std::string_view text, const std::string& name = "f") {
  Reading reading = read_text(text, std::string_view::npos, name);
  EXPECT_EQ(reading.error, "") << text;
  return std::move(reading.model);
}

/// Over a, b and c. All numbers but the columns' bounds are in hundredths.
struct SeededProgram {
  using Values = std::array<int, 3>;
  static constexpr std::string_view columns = "abc";
  struct Sum {
    Values factors;
    int lower;
    int upper;
    /// L, G, E, or R for a range.
    char type;

    int at(const Values& x) const {
      return std::inner_product(x.begin(), x.end(), factors.begin(), 0);
    }
  };

  explicit SeededProgram(Random& random) {
    const auto between = [&](int low, int high) {
      return low + static_cast<int>(random.below(static_cast<std::size_t>(high - low) + 1));
    };
    Values inside{};
    for (std::size_t x = 0; x < 3; ++x) {
      const bool is_small = between(0, 1) == 0;
      lower[x] = is_small ? 0 : between(-2, 1);
      upper[x] = is_small ? 1 : between(lower[x], 3);
      inside[x] = between(lower[x], upper[x]);
    }
    for (Sum& sum : sums) {
      const int unit = std::array{1, 25, 100}[random.below(3)];
      for (int& factor : sum.factors) factor = unit * between(-5, 5);
      sum.type = std::string_view("LGER")[random.below(4)];
      sum.lower = sum.at(inside) - (sum.type == 'E' ? 0 : between(0, 3 * unit));
      sum.upper = sum.at(inside) + (sum.type == 'E' ? 0 : between(0, 3 * unit));
    }
    maximize = between(0, 1) == 0;
  }

  std::optional<Weight> cost(const Values& x) const {
    for (std::size_t index = 0; index < 3; ++index) {
      if (x[index] < lower[index] || x[index] > upper[index]) return std::nullopt;
    }
    for (const Sum& row : std::span(sums).subspan(1)) {
      if (row.type != 'L' && row.at(x) < row.lower) return std::nullopt;
      if (row.type != 'G' && row.at(x) > row.upper) return std::nullopt;
    }
    return sums[0].at(x) + sums[0].lower;
  }

  static std::string number(int hundredths) {
    return hundredths % 3 == 0 ? fmt::format("{:+}e-2", hundredths)
                               : fmt::format("{:+.2f}", hundredths / 100.0);
  }

  static std::string terms(const Sum& sum) {
    return fmt::format("{} a {}b\n {} c", number(sum.factors[0]), number(sum.factors[1]),
                       number(sum.factors[2]));
  }

  std::string lp(bool is_lp_solve) const {
    const std::string end = is_lp_solve ? ";\n" : "\n";
    std::string text =
        (maximize ? "max" : "min") + std::string(is_lp_solve ? ": " : "imize\n cost: ");
    text += terms(sums[0]) + number(sums[0].lower) + end + (is_lp_solve ? "" : "Subject To\n");
    for (const Sum& row : std::span(sums).subspan(1)) {
      text += (row.type == 'R' ? number(row.lower) + " <= " : "") + terms(row);
      text += row.type == 'G' ? " >= " + number(row.lower)
                              : (row.type == 'E' ? " = " : " <= ") + number(row.upper);
      text += end;
    }
    text += is_lp_solve ? "" : "Bounds\n";
    for (std::size_t x = 0; x < 3; ++x) {
      text += fmt::format("{} <= {} <= {}{}", lower[x], columns[x], upper[x], end);
    }
    return text + (is_lp_solve ? "int a,b c;\n" : "General\n a b\n c\nEnd\n");
  }

  /// With fixed columns the rows' names hold spaces, and the sets have none.
  std::string mps(bool is_fixed) const {
    const auto line = [&](auto type, auto first, auto second, auto value) {
      return is_fixed ? fmt::format(" {:2} {:8}  {:8}  {}\n", type, first, second, value)
                      : fmt::format(" {} {} {} {}\n", type, first, second, value);
    };
    const char* const set = is_fixed ? "" : "RHS";
    std::string rows;
    std::array<std::string, 3> entries;
    std::string right_sides;
    std::string ranges;
    for (std::size_t index = 0; const Sum& row : sums) {
      const std::string name = fmt::format("row{}{}", is_fixed ? " " : "", index);
      const bool is_objective = index++ == 0;
      // A range is stated in any of its three ways.
      const char type = row.type == 'R' ? "LGE"[std::abs(row.lower) % 3] : row.type;
      rows += line(is_objective ? 'N' : type, name, "", "");
      for (std::size_t x = 0; x < 3; ++x)
        entries[x] += line("", columns[x], name, number(row.factors[x]));
      const int side = type == 'G' ? row.lower : row.upper;
      right_sides += line("", set, name, number(is_objective ? -row.lower : side));
      if (row.type == 'R' && !is_objective)
        ranges += line("", set, name, number(row.lower - row.upper));
    }
    std::string bounds;
    for (std::size_t x = 0; x < 3; ++x) {
      bounds += line("LO", set, columns[x], lower[x]) + line("UP", set, columns[x], upper[x]);
    }
    return fmt::format(
        "NAME\n{}ROWS\n{}COLUMNS\n M 'MARKER' 'INTORG'\n{} M 'MARKER' 'INTEND'\n"
        "RHS\n{}RANGES\n{}BOUNDS\n{}ENDATA\n",
        maximize ? "OBJSENSE\n MAX\n" : "", rows, fmt::join(entries, ""), right_sides, ranges,
        bounds);
  }

  Values lower{};
  Values upper{};
  /// The first is the objective, whose `lower` is its constant.
  std::array<Sum, 3> sums{};
  bool maximize;
};

TEST(Mip, EveryDialectHasTheProgramsSolutionsAndCosts) {
  Random random(1);
  for (int round = 0; round < 150; ++round) {
    const SeededProgram program(random);
    for (const std::string& text :
         {program.lp(false), program.lp(true), program.mps(false), program.mps(true)}) {
      const Model model = mip_from(text, text.starts_with("NAME") ? "f" : "f.lp");
      ASSERT_EQ(model.objective->maximize, program.maximize);
      for (int place = 0; place < 6 * 6 * 6; ++place) {
        const SeededProgram::Values x{place % 6 - 2, place / 6 % 6 - 2, place / 36 - 2};
        ASSERT_EQ(cost_at(model, {{"a", x[0]}, {"b", x[1]}, {"c", x[2]}}), program.cost(x)) << text;
      }
    }
  }
}

TEST(Mip, ABinaryProgramIsPlainRowsWithTheirLabels) {
  const Model model = mip_from(
      "\\ a comment\nMaximize 1.5 x[1,-2] + y\nsuch  that\n load: 0.2 x[1,-2] + 0.3 y + .4 z < "
      "0.65\n"
      "x[1,-2] + y => 1\nBinaries x[1,-2] y z\nsemi-continuous\nend");
  EXPECT_TRUE(model.integers.empty());
  EXPECT_THAT(model.names, ElementsAre("x[1,-2]", "y", "z"));
  EXPECT_EQ(model.clauses.clauses(), 1);
  ASSERT_EQ(model.weighted.size(), 1);
  EXPECT_THAT(model.weighted[0].terms,
              ElementsAre(WeightedLit{2, Lit(1)}, WeightedLit{3, Lit(2)}, WeightedLit{4, Lit(3)}));
  EXPECT_EQ(model.weighted[0].at_most, 6);
  EXPECT_EQ(model.rows.source_of(RowId{0}).label, "load");
  EXPECT_EQ(model.rows.source_of(RowId{0}).line, 4);
  EXPECT_EQ(model.decimals, 1);
}

TEST(Mip, TakesDecimalsExactlyAndWarnsOfOnesThatLookRounded) {
  const Model tenths = mip_from("min\nst\n 0.1 x + 0.2 y = 0.3\nbin\n x y\nend");
  EXPECT_EQ(cost_at(tenths, {{"x", 1}, {"y", 1}}), 0);
  const Reading printed = read_text(
      "min\nst\n 0.10000000000000001 x + 0.20000000000000001 y = 0.29999999999999999\nbin x "
      "y\nend");
  EXPECT_EQ(cost_at(printed.model, {{"x", 1}, {"y", 1}}), 0);
  EXPECT_THAT(printed.messages, ElementsAre(HasSubstr("notice: a printed double")));
  const Reading thirds =
      read_text("min\nst\n 0.33333333333333331 x + 666.66666666666663 y >= 667\nbin\n x y\nend");
  EXPECT_EQ(cost_at(thirds.model, {{"x", 1}, {"y", 1}}), std::nullopt);
  EXPECT_THAT(thirds.messages,
              ElementsAre(HasSubstr("f:3:2: warning: a number of this row looks")));
}

TEST(Mip, AnIndicatorSwitchesItsRowOn) {
  const Model model =
      mip_from("min\nst\n c: y = 0 -> 2 x >= 5\n y = 1 -> z = 1\ngen\n x\nbin\n y z\nend");
  EXPECT_FALSE(cost_at(model, {{"x", 2}, {"y", 0}, {"z", 0}}));
  EXPECT_TRUE(cost_at(model, {{"x", 3}, {"y", 0}, {"z", 0}}));
  EXPECT_FALSE(cost_at(model, {{"x", 3}, {"y", 1}, {"z", 0}}));
  EXPECT_TRUE(cost_at(model, {{"x", 0}, {"y", 1}, {"z", 1}}));
}

TEST(Mip, EqualitiesShowThatContinuousColumnsAreWhole) {
  const auto with = [](std::string_view rows) {
    return read_text(fmt::format("min\n u + one\nst\n{}\nbounds\n one = 1\ngen\n x\nend", rows));
  };
  EXPECT_EQ(with("u - 3 v = 1\n 0.5 v - 1.5 x = 2").error, "");
  for (const char* const rows : {"2 u - x = 0", "u - x = 0.5", "u - x >= 0", "u + v - x = 0",
                                 "u + x - u = 1", "x = 1 -> u = 1"}) {
    EXPECT_THAT(with(rows).error, HasSubstr("f:2:2: 'u' is continuous")) << rows;
  }
}

Domain domain_in(std::string_view text, const std::string& name = "f") {
  const Model model = mip_from(text, name);
  return model.integers.variables.empty() ? Domain(0, 1) : model.integers.variables[0].domain;
}

std::string mps_with(std::string_view tail) {
  return fmt::format(
      "ROWS\n N cost\n L r\nCOLUMNS\n m 'MARKER' 'INTORG'\n x cost 1 r 1\n{}\nENDATA", tail);
}

TEST(Mip, MpsBoundsHaveTheirUsualMeaning) {
  const std::pair<std::string, Domain> cases[]{
      {"", {0, 1}},
      {" BV B x", {0, 1}},
      {" LO B x 0", {0, no_bound}},
      {" PL x", {0, no_bound}},
      {" UP B x 1e30", {0, no_bound}},
      {" UP B x -2", {-no_bound, -2}},
      {" LO B x -4.5\n UP B x -2.5", {-4, -3}},
      {" MI B x\n UI B x 7", {-no_bound, 7}},
      {" FR B x 0", Domain::all()},
      {" FX x 5", {5, 5}},
  };
  for (const auto& [lines, domain] : cases) {
    EXPECT_EQ(domain_in(mps_with("BOUNDS\n" + lines)), domain) << lines;
  }
  EXPECT_THAT(read_text(mps_with("")).messages, ElementsAre(HasSubstr("'x' and any other marked")));
  EXPECT_TRUE(mip_from("*SENSE:Maximize\n" + mps_with("")).objective->maximize);
  EXPECT_TRUE(
      mip_from("* about it\nOBJSENSE MAX\n" + mps_with(""), "f.MPS.gz").objective->maximize);
}

TEST(Mip, LpBoundsHaveTheirUsualMeaning) {
  const auto cplex = [](std::string_view bounds) {
    return domain_in(fmt::format("min x\nst\nbounds\n{}\ngeneral x\nend", bounds));
  };
  EXPECT_EQ(cplex(""), Domain(0, no_bound));
  EXPECT_EQ(cplex("x Free"), Domain::all());
  EXPECT_EQ(cplex("-INF <= x <= 4"), Domain(-no_bound, 4));
  EXPECT_EQ(cplex("9 >= x\nx >= -3"), Domain(-3, 9));
  EXPECT_FALSE(cost_at(mip_from("min x\nbounds\n x <= -1\ngen\n x\nend"), {{"x", -1}}));
  EXPECT_FALSE(cost_at(mip_from("min x\nbounds\n x >= 2\nbin\n x\nend"), {{"x", 1}}));

  const auto allows = [](std::string_view statement, Value x) {
    const std::string text =
        fmt::format("/* a\n comment */ min: ; // another\n{}; int x;", statement);
    return cost_at(mip_from(text, "f.lp"), {{"x", x}}).has_value();
  };
  EXPECT_TRUE(allows("x >= -5", -5));
  EXPECT_TRUE(allows("x = -3", -3));
  EXPECT_TRUE(allows("x >= -1e30", -3));
  EXPECT_FALSE(allows("x >= 3; x >= 1", 2));
  EXPECT_FALSE(allows("x + x >= -4", -1));
  EXPECT_FALSE(allows("named: x >= -5", -5));
  EXPECT_TRUE(allows("-2 x <= 9", -4));
  EXPECT_FALSE(allows("-2 x <= 9", -5));
  EXPECT_TRUE(allows("c: 3 x + 1 >= 2 x + 4", 3));
  EXPECT_FALSE(allows("c: 3 x + 1 >= 2 x + 4", 2));
}

TEST(Mip, BadInputGetsItsPlaceAndCause) {
  const std::pair<std::string, std::string_view> cases[]{
      {"min x\nst\n x >= 1\n",
       "f:4:1: expected Subject To, Bounds, General, Binary or End, but found the end"},
      {"min x\nst\n x y >= 1\nend", "f:3:4: expected +, -, <=, >= or =, but found 'y'"},
      {"min x\nst\n x >= y\nend", "expected a number as the row's right side"},
      {"min x\nst\n x >= 2 y + z >= 1\nend", "its right side is one number"},
      {"min x\nst\n 1 <= x >= 0\nend", "of a range"},
      {"min 1,5 x\nend", "a point, not a comma"},
      {"min x + [ x ^ 2 ] / 2\nend", "no quadratic terms"},
      {"min x\nsos\n s1: S1:: x:1\nend", "no 'sos' section"},
      {"min x\nst\n x = 2 -> x >= 1\nend", "a condition such as y = 1"},
      {"min x\nst\n x = 1 -> x >= 1\ngen x\nend", "'x' stands before ->, so it must be binary"},
      {"min x\nend\nmin y", "nothing after End"},
      {"min 1.2345678901234567891 x\nend", "more than 18 significant digits"},
      {"min 1e99999999999 x\nend", "an exponent past 400"},
      {"min 1e-9 x + 1e12 y\nbin x y\nend", "past 2^63 - 2"},
      {"min x\nbounds\n x <= 1e19\ngen x\nend", "'x' has a bound past 10^18"},
      {"ROWS\n N cost\n", "expected ENDATA, but found the end of the file"},
      {"ROWS\n N cost\n L cost\n", "f:3:2: a second row is called 'cost'"},
      {mps_with(" y s 1"), "expected a row listed under ROWS, but found 's'"},
      {mps_with(" y r 1,5"), "expected a number, but found '1,5'"},
      {mps_with("RHS\n A r 1\n B cost 2"), "'B' is a second set"},
      {mps_with("RHS\n A r 1 r 2"), "row 'r' has its number already"},
      {mps_with("BOUNDS\n UP B y 1"), "expected a column listed under COLUMNS"},
      {mps_with("BOUNDS\n SC B x 1"), "no semi-continuous"},
      {mps_with("QUADOBJ\n x x 1"), "no 'QUADOBJ' section"},
      {mps_with(" m 'MARKER' 'INTEND'\n y r 1"), "f:8:2: 'y' is continuous"},
  };
  for (const auto& [text, cause] : cases)
    EXPECT_THAT(read_text(text).error, HasSubstr(cause)) << text;
}

TEST(Mip, OpbKeepsNamesThatAreKeywordsHere) {
  for (const char* const text :
       {"min: 1 x1 ;", "max + x1 >= 1 ;", "name + x1 >= 1 ;", "rows >= 1 ;"}) {
    EXPECT_EQ(read_text(text).error, "") << text;
  }
}

}  // namespace
}  // namespace amk::test
