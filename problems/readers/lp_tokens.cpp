#include <amk/problems/readers/formats.hpp>
#include <amk/problems/readers/lp_tokens.hpp>

#include <fmt/format.h>

#include <utility>

namespace amk {
namespace {

using LpKind = LpToken::Kind;

/// A space stands for any blanks. A spelling comes before those that it starts with.
constexpr std::pair<std::string_view, LpKind> lp_headings[]{
    {"minimize", LpKind::minimize},
    {"minimise", LpKind::minimize},
    {"minimum", LpKind::minimize},
    {"min", LpKind::minimize},
    {"maximize", LpKind::maximize},
    {"maximise", LpKind::maximize},
    {"maximum", LpKind::maximize},
    {"max", LpKind::maximize},
    {"subject to", LpKind::rows},
    {"such that", LpKind::rows},
    {"s.t.", LpKind::rows},
    {"st.", LpKind::rows},
    {"st", LpKind::rows},
    {"lazy constraints", LpKind::rows},
    {"bounds", LpKind::bounds},
    {"bound", LpKind::bounds},
    {"general constraints", LpKind::unsupported_section},
    {"generals", LpKind::integers},
    {"general", LpKind::integers},
    {"gen", LpKind::integers},
    {"integers", LpKind::integers},
    {"integer", LpKind::integers},
    {"binaries", LpKind::binaries},
    {"binary", LpKind::binaries},
    {"bin", LpKind::binaries},
    {"semi-continuous", LpKind::unsupported_section},
    {"semis", LpKind::unsupported_section},
    {"semi", LpKind::unsupported_section},
    {"sos", LpKind::unsupported_section},
    {"user cuts", LpKind::unsupported_section},
    {"pwlobj", LpKind::unsupported_section},
    {"end", LpKind::end},
};

struct LpSymbol {
  std::string_view spelling;
  LpKind kind;
  Relation relation = Relation::equal;
};

/// In both dialects `<` means "at most".
constexpr LpSymbol lp_symbols[]{
    {"->", LpKind::arrow},
    {"+", LpKind::sign},
    {"-", LpKind::sign},
    {";", LpKind::semicolon},
    {",", LpKind::comma},
    {"<=", LpKind::relation, Relation::at_most},
    {"=<", LpKind::relation, Relation::at_most},
    {"<", LpKind::relation, Relation::at_most},
    {"\xE2\x89\xA4", LpKind::relation, Relation::at_most},
    {">=", LpKind::relation, Relation::at_least},
    {"=>", LpKind::relation, Relation::at_least},
    {">", LpKind::relation, Relation::at_least},
    {"\xE2\x89\xA5", LpKind::relation, Relation::at_least},
    {"==", LpKind::relation},
    {"=", LpKind::relation},
};

/// The bytes of `heading` at the start of `text`, or 0.
std::size_t heading_length(std::string_view text, std::string_view heading) {
  std::size_t at = 0;
  for (const char letter : heading) {
    if (letter == ' ') {
      const std::size_t next = std::min(text.find_first_not_of(" \t", at), text.size());
      if (std::exchange(at, next) == next) return 0;
    } else if (!same_name(text.substr(at++, 1), {&letter, 1})) {
      return 0;
    }
  }
  // Before a colon or a relation, the word is the name of a row or of a variable.
  const std::size_t next = std::min(text.find_first_not_of(" \t", at), text.size());
  if (next == text.size() || text[next] == '\r' || text[next] == '\n' || text[next] == '\\')
    return at;
  return next > at && std::string_view(":<=>").find(text[next]) == std::string_view::npos ? at : 0;
}

/// Null if `text`, which is not empty, starts with none.
const std::pair<std::string_view, LpKind>* heading_at(std::string_view text) {
  for (const auto& heading : lp_headings) {
    const bool has_first_letter = (text.front() | ' ') == heading.first.front();
    if (has_first_letter && heading_length(text, heading.first) > 0) return &heading;
  }
  return nullptr;
}

/// No token of either dialect starts as a comment of the other does. False at the end of the file.
bool skip_lp_comments(Scanner& in) {
  while (in.skip_space()) {
    const Position where = in.position();
    if (in.accept("\\") || in.accept("//")) {
      in.skip_line();
    } else if (in.accept("/*")) {
      while (in.skip_space() && !in.at("*/")) in.take(1);
      if (!in.accept("*/")) in.fail(where, "this comment has no end");
    } else {
      return true;
    }
  }
  return false;
}

/// An index in brackets may hold what would end a name, as in `x[-1,2]`.
std::size_t name_length(std::string_view text, bool is_lp_solve) {
  const std::string_view stops = is_lp_solve ? "+-*^<>=:;\\,/" : "+-*^<>=:;\\";
  std::size_t length = 0;
  for (int depth = 0; length < text.size(); ++length) {
    const char letter = text[length];
    if (static_cast<unsigned char>(letter) <= ' ' || letter == '\x7F') break;
    if (text.substr(length).starts_with("\xE2\x89")) break;
    if (depth <= 0 && stops.find(letter) != std::string_view::npos) break;
    depth += int{letter == '[' || letter == '('} - int{letter == ']' || letter == ')'};
  }
  return length;
}

std::string_view take_text(Scanner& in, std::size_t length) {
  if (length < max_word_bytes) return in.take(length);
  in.fail_limit(in.position(), fmt::format("a word is longer than {} bytes", max_word_bytes - 1));
}

void read_lp_word(Scanner& in, bool is_lp_solve, LpToken& token) {
  if (in.peek() == '[') in.fail("amk takes no quadratic terms");
  const std::size_t of_name = name_length(in.ahead(), is_lp_solve);
  const std::size_t of_number = in.at_number() ? DecimalText(in.ahead()).length : 0;
  if (of_name == 0 || (of_number == 0 && (in.peek() == '.' || in.peek() == '('))) {
    in.expected("a number, a name, a sign or a relation");
  }
  // Only a label may start with a digit.
  const bool is_label = in.ahead().substr(of_name).starts_with(':');
  token.text = take_text(in, of_number > 0 && !is_label ? of_number : of_name);
  if (in.peek() == ',' && of_number > 0)
    in.fail(token.where, "a number takes a point, not a comma");
  if (in.skip_blanks() && in.accept(":")) {
    token.kind = LpKind::label;
    return;
  }
  const auto number = in.blaming(token.where, [&] { return MipNumber::parse(token.text); });
  token.kind = number ? LpKind::number : LpKind::name;
  if (number) token.number = *number;
  if (number) in.accept("*");
}

}  // namespace

bool starts_as_lp(std::string_view line) {
  const auto* const heading = line.empty() ? nullptr : heading_at(line);
  return line.starts_with('\\') || (heading && heading->second <= LpKind::maximize &&
                                    line.find(';') == std::string_view::npos);
}

LpToken next_lp_token(Scanner& in, bool is_lp_solve) {
  const bool has_more = skip_lp_comments(in);
  LpToken token{.where = in.position(), .starts_line = in.at_line_start()};
  if (!has_more) return token;
  const bool may_be_heading = !is_lp_solve && token.starts_line;
  if (const auto* const heading = may_be_heading ? heading_at(in.ahead()) : nullptr) {
    token.kind = heading->second;
    token.text = take_text(in, heading_length(in.ahead(), heading->first));
    return token;
  }
  // Most tokens are words, and skip the table.
  if (std::isalnum(static_cast<unsigned char>(in.peek())) == 0) {
    for (const auto& [spelling, kind, relation] : lp_symbols) {
      if (in.accept(spelling))
        return {kind, token.where, token.starts_line, std::string(spelling), {}, relation};
    }
  }
  read_lp_word(in, is_lp_solve, token);
  return token;
}

}  // namespace amk
