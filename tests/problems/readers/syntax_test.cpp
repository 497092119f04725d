#include <amk/problems/readers/limits.hpp>

#include <gtest/gtest.h>
#include <tests/problems/readers/reading.hpp>

#include <array>
#include <cctype>

namespace amk::test {
namespace {

using Texts = std::vector<std::string>;
using Pairs = std::vector<std::pair<std::string, std::string>>;

const Texts samples{
    "c plain\np cnf 12 2\n1 -12 0\n10 11 0\n",
    "p knf 12 3\n1 -12 0\nc between\nk 2 1 2\n-3 0\ng 2 -10 1 2 11 0\n",
    "c plus\np cnf+ 12 3\n1 1 -12 <= 2\nw 2*3 2*-10 >= 2\n3 11 0\n",
    "* #variable= 12 #constraint= 2\n+1 x1 -1 x12 +1 ~x3 >= 1 ;\n* between\n2 x1 2 x2 = 2;\n",
    "* #variable= 12 #constraint= 2\nmin: 2 x1 -x2 +4 ;\n3 x1 x2 +5 x12 != 5 ;\nx3 ==> x1 >= 1;\n",
    "* #variable= 12 #constraint= 2\nsoft: 9 ;\n[4] 2 x1 +3 x12 >= 3 ;\n1 x1 = 0;\n",
    "c old\np wcnf 12 3 20\nc p show 1 12 0\n20 1 -12 0\n3 10 11 0\n14 -1 0\n",
    "p wcnf+ 12 3 9.5\nc ind 1 12 0\n9.5 1 -12 3 <= 1\nh w 2*1 3*2 >= 2\n0.25 10 11 0\n",
    "* #variable= 12 #constraint= 2\nmax: 1.5 x1;\n0.5 x1 +1e-01 x12 <= 0.55 ;\n1 x1 = 0;\n",
};

void expect_same(const std::string& clean, const std::string& variant) {
  const Reading expected = read_text(clean);
  const Reading actual = read_text(variant, 3);
  EXPECT_EQ(expected.error + actual.error, "") << variant;
  EXPECT_TRUE(same_model(expected.model, actual.model)) << variant;
  EXPECT_EQ(actual.messages, Texts()) << variant;
}

void expect_errors(const Pairs& cases, bool is_past_limit) {
  for (const auto& [text, start] : cases) {
    const Reading reading = read_text(text);
    EXPECT_EQ(reading.error.substr(0, start.size()), start) << text;
    EXPECT_EQ(reading.is_past_limit, is_past_limit) << text;
  }
}

TEST(Syntax, HowAFileIsSavedDoesNotMatter) {
  for (const std::string& text : samples) {
    std::string shouted = text;
    for (char& letter : shouted) {
      if (letter != 'x') letter = static_cast<char>(std::toupper(letter));
    }
    for (const std::string& variant :
         {replaced(text, '\n', "\r\n"), replaced(text, '\n', "\r"), "\xEF\xBB\xBF" + text,
          replaced(text, ' ', "\t"), "\n" + replaced(text, '\n', " \n\n  "),
          text.substr(0, text.size() - 1), shouted}) {
      expect_same(text, variant);
    }
  }
}

TEST(Syntax, TokensSurviveTheEdgeOfTheBuffer) {
  for (const std::string& text : samples) {
    const Model expected = read_text(text).model;
    for (const std::size_t edge : {std::size_t{1} << 16, (1 << 16) - max_word_bytes}) {
      for (std::size_t shift = 0; shift <= text.size(); shift += 3) {
        ASSERT_TRUE(same_model(expected, read_text(std::string(edge - shift, ' ') + text).model));
      }
    }
  }
  expect_same("p cnf 1 1\n1 0", "c " + std::string(200'000, '1') + "\np cnf 1 1\n1 0");
}

TEST(Syntax, OtherSpellingsMeanTheSame) {
  for (const auto& [clean, variant] : Pairs{
           {"p cnf 2 2\n1 0\n-2 0", "p cnf 2 2 c note\n+1 0 -2 0 c note"},
           {"p cnf 2 1\n1 2 0", "p cnf 2 1\n1\nc note\n2\n0\n%\n0\n"},
           {"p cnf+ 2 1\n1 2 <= 1", "p cnf 2 1\n1 2<=1 0"},
           {"p cnf+ 2 1\n1 2 <= 1", "p cnf+ 2 1\n1\n2 <= 1 c note"},
           {"+1 x1 -1 x2 >= 1 ;", "1 x1 - 1 x2>=+1; * note"},
           {"+1 x1 -1 x2 >= 1 ;", "+1*x1\n* note\n-1*x2\n>= 1\n;"},
           {"1 x1 >= 1;\n1 x2 = 0;", "1 x1 >= 1;1 x2 = 0;"},
           {"p cnf 2 1\n1 2 0", "p cnf\n1 2 0"},
           {"p cnf 2 1\n1 2 0", "c p shows nothing\nP CNF c note\n1 2 0"},
           {"p wcnf 2 2 9\n9 1 0\n3 1 2 0", "h 1 0\n3 1 2 0 c note"},
           {"1 cost 2 p -1 h >= 1;", "cost + 2 * p - h >= 1;"},
           {"1 p -2 q >= 1;", "p + -2 q >= 1;"},
           {"1 h 1 i[x][b-1] >= 1;", "@c[1]\nh + i[x][b-1] >= 1;"},
           {"2 x1 x2 3 x0 >= 2;",
            "* #variable= 3 #constraint= 1 #equal= 0 intsize= 3\n2*x1*x2 +3*x0 >= 2;"},
           {"soft: ;\n[2] 1 a >= 1;", "[ 2 ] a >= 1;"},
           {"1 x1 >= 1;\n1 x2 = 0;", "1 x1 >= 1\n* note\n1 x2 = 0"},
           {"1 x1 >= 1;\n1 x2 = 0;", "1 x1 >= 1\n* note\n;1 x2 = 0\n"},
           {"soft: 5;\n[2] 1 a >= 1;", "soft: 5\n[2] 1 a >= 1\n"},
           {"h 1 0", "c---- a=b;\nh 1 0"},
           {"h 1 0", "c---- a=1;\nh 1 0"},
           {"h 1 0", "config: a=1;\nh 1 0"},
           {"1 cost >= 1;", "cost>=1;"},
           {"2 a 3 ~b x1 >= 2;", R"(2 "a" +3*~"b" "x1">=2;)"},
           {"2 a 5 b >= 3;", ".5 a + 1.250 b >= 0.7;"},
           {"min: 200 a -1 b;", "min: 2e+2 a - 1.0 b;"},
           {"p cnf+ 2 1\nw 1*1 3*2 <= 2", "p cnf+ 2 1\nw 0.5*1 1.5*2 <= 1.2"},
       }) {
    expect_same(clean, variant);
  }
}

TEST(Syntax, NoCutGoesUnnoticed) {
  for (const std::string& text : samples) {
    const std::size_t header_end = text.find('\n', text.find("12"));
    for (std::size_t size = header_end; size < text.size() - 1; ++size) {
      EXPECT_NE(read_text(text.substr(0, size)).error, "") << text.substr(0, size);
    }
  }
}

TEST(Syntax, ErrorsTellPlaceAndCause) {
  expect_errors(
      {
          {" \n", "f:2:1: the file is empty"},
          {"* nothing\n", "f:2:1: the file has only comments"},
          {std::string("\xFF\xFEp\0", 4), "f: holds zero bytes"},
          {"c no header\nk 1 2 0", "f:2:1: expected a comment (c) or the header"},
          {"c only a comment", "f:1:17: expected a comment (c) or the header"},
          {"c no header\n1 2 0", "f:2:1: the header is missing"},
          {"1 2 0\nk 1 2 0", "f:1:1: the header is missing"},
          {"Dear Sir (or Madam)",
           "f:1:10: expected a term such as +1 x1, or >=, <= or =, but found '(or'. A file is "
           "read"},
          {"p dnf 2 1\n1 2 0", "f:1:3: expected the format cnf, knf, cnf+, wcnf or wcnf+"},
          {"h 1 0\n0,5 1 0", "f:2:1: expected a number as the clause's weight"},
          {"h 1 0\nk 1 1 0", "f:2:1: expected a clause that starts with its weight"},
          {"h 1 0\n5", "f:2:1: the file ends inside this constraint"},
          {"p cnf 2 1 9\n9 1 2 0", "f:1:11: expected the end of the header"},
          {"p cnf 2\n1 2 0", "f:1:8: expected the number of constraints"},
          {"p cnf -2 1", "f:1:7: expected the number of variables"},
          {"p cnf 2 1\n1 0\np cnf 2 1", "f:3:1: a second header"},
          {"p cnf 2 1\r\n\r\n 1 2", "f:3:2: the file ends inside this constraint"},
          {"p cnf 2 1\n1 2.0 0", "f:2:3: expected a literal or the closing 0, but found '2.0'"},
          {"p cnf 2 1\n1 -0 2 0", "f:2:3: -0 is no literal"},
          {"p cnf 2 1\n1 +-2 0", "f:2:3: expected a literal"},
          {"p cnf 2 1\n1 cat 0\n2 0", "f:2:3: expected a literal"},
          {"p cnf 2 1\n1 \x1b[2J 0",
           "f:2:3: expected a literal or the closing 0, but found '\\x1B"},
          {"p cnf 2 1\nx 1 2 0", "f:2:1: expected a clause, a constraint"},
          {"p cnf 2 2\n1 0\n% note\n2 0", "f:3:3: expected the end of the file"},
          {"p knf 2 2\nk 1 1 2\nk 1 2 0", "f:3:1: expected a literal"},
          {"p knf 2 1\ng 1 0", "f:2:5: expected the guard"},
          {"p cnf+ 2 1\n1 2 0 <= 1", "f:2:7: a 0 has closed the literals"},
          {"p cnf+ 2 2\n1 2 <=\n1 0", "f:2:7: expected the bound"},
          {"p cnf+ 2 1\n1 2 <= 1 000", "f:2:10: expected the end of the line"},
          {"p cnf+ 2 1\n1 2 => 1", "f:2:6: expected the bound"},
          {"p cnf+ 2 1\nw 1 1 <= 1", "f:2:3: the weights of a w line"},
          {"1 2 x1 >= 1;", "f:1:3: expected a variable"},
          {"x1-x2 >= 0;", "f:1:1: expected a variable's name"},
          {"1 x1 * note\n>= 1;", "f:1:6: expected a term"},
          {"a b <== 1 c >= 1;", "f:1:5: only one literal"},
          {"min: 2.5.1 a;", "f:1:6: expected a number as the weight"},
          {"3e1 + 2e2 >= 1;", "f:1:1: expected a number as the weight"},
          {"1 \"a >= 1;\n1 \"b\" >= 1;", "f:1:3: expected a name and its closing quote"},
          {"p cnf 2 3\n1 2 0\n-1 0\n",
           "f:1:9: the header declares 3 constraints, but the file has 2, so its end is missing; "
           "if it is whole, change 3 to 2 here"},
          {"* #variable= 1 #constraint= 2\n1 x1 = 1;", "f:1:29: the header declares 2"},
          {"min: 1 a;\nmin: 1 b;", "f:2:1: a second objective"},
          {"min: 1 a\nmax: 1 b;", "f:2:1: expected a variable's name"},
          {"min: 1 a;\n[1] a >= 1;", "f:2:1: a second objective"},
          {"[1] a >= 1;\nsoft: 5;", "f:2:1: soft: stands once"},
          {"[-1] a >= 1;", "f:1:2: the cost of a soft constraint cannot be negative"},
          {"[1 a >= 1;", "f:1:4: expected ] after the cost"},
          {"[1] a ==> b >= 1;", "f:1:1: a soft constraint takes no"},
          {"+1 x1 >= 1", "f:1:1: the file ends inside this statement"},
          {"+1 x1 >= 1;\n+1 x2 >= 1", "f:2:1: the file ends inside this statement"},
          {"+1 x1 >= 1 +1 x2 >= 1;", "f:1:11: expected ; after the bound"},
          {"+1 x1 >= x2;", "f:1:10: expected a number as the bound"},
          {"min: 1 x1\n1 x1 >= 1;", "f:1:1: expected ; after the objective"},
          {"1 x1+x2 >= 1;", "f:1:3: expected a variable's name"},
          {"1 x1, 1 x2 >= 1;", "f:1:3: expected a variable's name"},
          {"1 x1\xC2\xA0>= 1;", "f:1:3: expected a variable's name"},
          {"1 ~~x1 >= 1;", "f:1:4: expected a variable's name"},
      },
      false);
}

TEST(Syntax, LimitsAreRefusals) {
  expect_errors(
      {{"p cnf 2000000000 1", "f:1:7: the header declares 2000000000 variables"},
       {"* #variable= 2000000000", "f:1:14: the header declares 2000000000 variables"},
       {"p cnf 1 1\n-2147483648 0", "f:2:1: the literal -2147483648 is past the limit"},
       {"p cnf 1 1\n4294967297 0", "f:2:1: the literal 4294967297 is past the limit"},
       {"p knf 1 1\nk 9223372036854775808 1 0", "f:2:3: '9223372036854775808' does not"},
       {"*\nmin: 9223372036854775806 a -1 b;",
        "f:2:1: the objective's weights add up to more than 9223372036854775806"},
       {"h 1 0\n1000000000000000000 1 0\n0.5 1 0", "f:3:1: the objective's weights"},
       {"min: 1000000000000000000 a 0.5 b;", "f:1:1: the objective's weights"},
       {"min: 9223372036854775806 a +1;", "f:1:1: the objective's weights"},
       {"min: 18446744073709551617 a;", "f:1:1: the objective's weights"},
       {"min: 9223372036854775807 +9223372036854775807 +2;", "f:1:1: the objective's weights"},
       {"h 1 0\n9223372036854775806 1 0\n1 0", "f:3:1: the objective's weights"},
       {"[9223372036854775806] a >= 1;\n[1] b >= 1;", "f:2:2: the objective's weights"},
       {"*\n" + std::string(1001, '7') + " a >= 1;", "f:2:1: a word is longer than 1000 bytes"},
       {"1 " + std::string(100'000, 'a'), "f:1:3: a word is longer than 1000 bytes"}},
      true);
}

TEST(Syntax, OdditiesAreReadWithAMessage) {
  for (const auto& [text, start] : Pairs{
           {"p cnf 1 1\n5 0",
            "f:1:7: warning: the header declares 1 variables, but the file has 5"},
           {"p cnf 1 1\n1 0 1 0", "f:1:9: warning: the header declares 1 constraints"},
           {"p cnf 1 2\n0\n0", "f:2:1: warning: this 0 is an empty clause"},
           {"1 x20250101 = 1;", "f:1:3: notice: x20250101 is far above"},
       }) {
    const Reading reading = read_text(text);
    ASSERT_EQ(reading.messages.size(), 1U) << text << reading.error;
    EXPECT_EQ(reading.messages[0].substr(0, start.size()), start);
  }
}

TEST(Syntax, ASkippedObjectiveMayHoldAnything) {
  const Reading reading = read_text("MIN: 3 x1 x2 -2.5 y;\nmax: 99999999999999999999*z;\nx1 = 1;",
                                    std::string_view::npos, "f", ObjectiveLine::skip);
  EXPECT_EQ(reading.error, "");
  EXPECT_EQ(reading.model.names, (Texts{"x1", "x2", "y", "z"}));
  EXPECT_TRUE(reading.model.objective.value().terms.empty());
}

TEST(Syntax, ShownVariablesAreKept) {
  const Model model = read_text("c p show 3 1 0\np cnf 3 1\n1 2 0\nc p show 5 0").model;
  EXPECT_EQ(model.shown, (std::vector{Var(3), Var(1), Var(5)}));
  EXPECT_EQ(model.variables, 5);
  EXPECT_EQ(read_text("c ind 2 0\nc ind 1 2 0\np cnf 3 0").model.shown,
            (std::vector{Var(2), Var(1)}));
  EXPECT_EQ(read_text("p cnf 1 0\nc p show 0").model.shown, std::vector<Var>());
  EXPECT_EQ(read_text("p cnf 1 0\nc p show time").model.shown, std::nullopt);
  EXPECT_EQ(read_text("preserved: b x2;\na + b + x2 >= 1;").model.shown,
            (std::vector{Var(3), Var(2)}));
}

TEST(Syntax, OpbNumbersAreKeptAndNamesFollow) {
  const auto names = [](const std::string& text) { return read_text(text).model.names; };
  EXPECT_EQ(names("* #variable= 3\n1 x2 = 1;"), (Texts{"x1", "x2", "x3"}));
  EXPECT_EQ(names("min: 1 cost;\n0 x1 = 0;"), (Texts{"x1", "cost"}));
  EXPECT_EQ(names("1 x1 1 X1 1 x01 1 x0 1 x9999999999 1 Zo\xC3\xAB = 1;"),
            (Texts{"x1", "X1", "x01", "x0", "x9999999999", "Zo\xC3\xAB"}));

  EXPECT_EQ(names(R"(1 "a b;" 1 "say ""hi""" 1 "a b;" = 1;)"), (Texts{"a b;", R"(say "hi")"}));
  EXPECT_EQ(names("* #variable= 3\n* #name= 1 x2\n* #name= 3 \"a b\"\n1 x2 = 1;"),
            (Texts{"x2", "", "a b"}));

  const auto clause = [](const Model& model) {
    return std::vector(model.clauses.words().begin(), model.clauses.words().end());
  };
  const Model mixed = read_text("1 b 1 ~x3 1 ~a[1,2] 1 x1 1 b >= 1;").model;
  EXPECT_EQ(mixed.names, (Texts{"x1", "", "x3", "b", "a[1,2]"}));
  EXPECT_EQ(clause(mixed), (std::vector{4, -3, -5, 1, 4, 0}));
  const Model dates = read_text("1 a 1 ~x20250102 1 x20250101 >= 1;").model;
  EXPECT_EQ(dates.names, (Texts{"x20250101", "x20250102", "a"}));
  EXPECT_EQ(clause(dates), (std::vector{3, -2, 1, 0}));
}

TEST(Syntax, ManyNamesStayApart) {
  // Enough for some 32-bit hashes to collide.
  constexpr int count = 150'000;
  std::string terms;
  for (int number = 1; number <= count; ++number) terms += "1 v" + std::to_string(number) + " ";
  const Model model = read_text(terms + terms + ">= 1;").model;
  ASSERT_EQ(model.variables, count);
  for (int index = 0; index < 2 * count; ++index) {
    ASSERT_EQ(model.clauses.words()[static_cast<std::size_t>(index)], index % count + 1);
  }
}

TEST(Syntax, TheNameSettlesADoubtfulFirstLine) {
  constexpr std::size_t whole = std::string_view::npos;
  EXPECT_EQ(read_text("c + d >= 1\n", whole, "f.opb").model.names, (Texts{"c", "d"}));
  EXPECT_TRUE(read_text("cost=1;\nh 1 0", whole, "f.wcnf.zst").model.values_as_bits);
  // None of these takes its variables for Booleans.
  for (const char* name : {"f.lp", "f.MPS.gz", "f.mzn"}) {
    EXPECT_EQ(read_text("max: 3 x + 2 y;\nx + y <= 4;", whole, name).model.variables, 0) << name;
  }
}

TEST(Syntax, ModelsAreKnownByTheirExtension) {
  for (const char* path :
       {"a.knf", "d/B.OPB", "a.b.Cnf.XZ", "a.cnfp.gz", "a.cnf+.bz2", "a.wcnf", "a.wbo.xz"}) {
    EXPECT_TRUE(has_model_extension(path)) << path;
  }
  for (const char* path : {"LICENSE", "knf", "a.gz", "a.cnf.txt", "a.cnf/b"}) {
    EXPECT_FALSE(has_model_extension(path)) << path;
  }
}

}  // namespace
}  // namespace amk::test
