#include <amk/cnf/names.hpp>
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

/// In both dialects `<` means "at most".
constexpr std::pair<std::string_view, Relation> lp_relations[]{
    {"<=", Relation::at_most},  {"=<", Relation::at_most},
    {"<", Relation::at_most},   {"\xE2\x89\xA4", Relation::at_most},
    {">=", Relation::at_least}, {"=>", Relation::at_least},
    {">", Relation::at_least},  {"\xE2\x89\xA5", Relation::at_least},
    {"==", Relation::equal},    {"=", Relation::equal},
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

}  // namespace

bool starts_as_lp(std::string_view line) {
  const auto opens = [&](const auto& heading) {
    return heading.second <= LpKind::maximize && heading_length(line, heading.first) > 0;
  };
  return line.starts_with('\\') ||
         (line.find(';') == std::string_view::npos && std::ranges::any_of(lp_headings, opens));
}

LpTokens::LpTokens(Scanner& in) : in_(in), next_(scan()) {
  is_lp_solve_ = !at(LpKind::minimize) && !at(LpKind::maximize);
}

LpToken LpTokens::take() { return std::exchange(next_, scan()); }

bool LpTokens::accept(LpKind kind) {
  if (!at(kind)) return false;
  take();
  return true;
}

LpToken LpTokens::expect(LpKind kind, std::string_view what) {
  if (!at(kind)) expected(what);
  return take();
}

void LpTokens::expected(std::string_view what) const {
  const std::string found =
      at(LpKind::end_of_file) ? "the end of the file: is it truncated?" : quoted_word(next_.text);
  in_.fail(next_.where, fmt::format("expected {}, but found {}", what, found));
}

/// No token of either dialect starts as a comment of the other does.
bool LpTokens::skip_comments() {
  while (in_.skip_space()) {
    const Position where = in_.position();
    if (in_.accept("\\") || in_.accept("//")) {
      in_.skip_line();
    } else if (in_.accept("/*")) {
      while (in_.skip_space() && !in_.at("*/")) in_.take(in_.ahead().substr(0, 1));
      if (!in_.accept("*/")) in_.fail(where, "this comment has no end");
    } else {
      return true;
    }
  }
  return false;
}

LpToken LpTokens::scan() {
  const bool has_more = skip_comments();
  LpToken token{.where = in_.position(), .starts_line = in_.at_line_start()};
  if (has_more && !scan_heading(token) && !scan_symbol(token)) scan_word(token);
  return token;
}

void LpTokens::take_text(LpToken& token, std::size_t length) {
  if (length >= max_word_bytes) {
    in_.fail_limit(token.where, fmt::format("a word is longer than {} bytes", max_word_bytes - 1));
  }
  token.text = in_.ahead().substr(0, length);
  in_.take(token.text);
}

bool LpTokens::scan_heading(LpToken& token) {
  if (is_lp_solve_ || !token.starts_line) return false;
  for (const auto& [heading, kind] : lp_headings) {
    if (const std::size_t length = heading_length(in_.ahead(), heading)) {
      token.kind = kind;
      take_text(token, length);
      return true;
    }
  }
  return false;
}

bool LpTokens::scan_symbol(LpToken& token) {
  const auto found = [&](LpKind kind, std::size_t length) {
    token.kind = kind;
    take_text(token, length);
    return true;
  };
  if (in_.at("->")) return found(LpKind::arrow, 2);
  if (in_.peek() == ';') return found(LpKind::semicolon, 1);
  if (in_.peek() == ',') return found(LpKind::comma, 1);
  if (in_.peek() == '+' || in_.peek() == '-') {
    token.number = {in_.peek() == '-' ? -1 : 1};
    return found(LpKind::sign, 1);
  }
  for (const auto& [spelling, relation] : lp_relations) {
    token.relation = relation;
    if (in_.at(spelling)) return found(LpKind::relation, spelling.size());
  }
  return false;
}

/// An index in brackets may hold what would end a name, as in `x[-1,2]`.
std::size_t LpTokens::name_length() const {
  const std::string_view text = in_.ahead();
  const std::string_view stops = is_lp_solve_ ? "+-*^<>=:;\\,/" : "+-*^<>=:;\\";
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

void LpTokens::scan_word(LpToken& token) {
  if (in_.peek() == '[') in_.fail("amk takes no quadratic terms");
  const std::size_t of_name = name_length();
  const std::size_t of_number = MipNumber::length_in(in_.ahead());
  if (of_name == 0 || (of_number == 0 && (in_.peek() == '.' || in_.peek() == '('))) {
    in_.expected("a number, a name, a sign or a relation");
  }
  // Only a label may start with a digit.
  const bool is_label = in_.ahead().substr(of_name).starts_with(':');
  take_text(token, of_number > 0 && !is_label ? of_number : of_name);
  if (in_.peek() == ',' && of_number > 0)
    in_.fail(token.where, "a number takes a point, not a comma");
  if (in_.skip_blanks() && in_.accept(":")) {
    token.kind = LpKind::label;
    return;
  }
  const auto number = in_.blaming(token.where, [&] { return MipNumber::parse(token.text); });
  token.kind = number ? LpKind::number : LpKind::name;
  if (number) token.number = *number;
  if (number) in_.accept("*");
}

}  // namespace amk
