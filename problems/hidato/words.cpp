#include <amk/problems/hidato/words.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

namespace amk::hidato {
namespace {

using namespace std::string_view_literals;

/// Unicode's Dash property.
constexpr std::array dashes{"\u058a"sv, "\u05be"sv, "\u1400"sv, "\u1806"sv,    "\u2010"sv,
                            "\u2011"sv, "\u2012"sv, "\u2013"sv, "\u2014"sv,    "\u2015"sv,
                            "\u2053"sv, "\u207b"sv, "\u208b"sv, "\u2212"sv,    "\u2e17"sv,
                            "\u2e1a"sv, "\u2e3a"sv, "\u2e3b"sv, "\u2e40"sv,    "\u2e5d"sv,
                            "\u301c"sv, "\u3030"sv, "\u30a0"sv, "\ufe31"sv,    "\ufe32"sv,
                            "\ufe58"sv, "\ufe63"sv, "\uff0d"sv, "\U00010ead"sv};

/// With a byte-order mark, and the quotes that a spreadsheet puts round a field.
constexpr std::array padding{" "sv,      "\""sv,     "\u00a0"sv, "\u2002"sv, "\u2003"sv, "\u2007"sv,
                             "\u2009"sv, "\u200b"sv, "\u202f"sv, "\u3000"sv, "\ufeff"sv};

/// The upright lines of box drawing, and their like.
constexpr std::array bars{"|"sv,      "\u00a6"sv, "\u2502"sv, "\u2503"sv, "\u2506"sv, "\u2507"sv,
                          "\u250a"sv, "\u250b"sv, "\u254e"sv, "\u254f"sv, "\u2551"sv, "\uff5c"sv};

bool is_among(std::string_view letter, std::span<const std::string_view> letters) {
  return std::ranges::find(letters, letter) != letters.end();
}

/// A tab parts a spreadsheet's fields, unless something else parts the cells.
bool tabs_are_padding(std::string_view text) {
  if (text.find_first_of(",;") != std::string_view::npos ||
      std::ranges::any_of(bars,
                          [&](auto bar) { return text.find(bar) != std::string_view::npos; })) {
    return true;
  }
  for (std::size_t at = text.find_first_not_of(" \t"); at != std::string_view::npos;) {
    const std::size_t gap = text.find_first_of(" \t", at);
    at = text.find_first_not_of(" \t", gap);
    if (at != std::string_view::npos && consists_of(text.substr(gap, at - gap), " ")) return true;
  }
  return false;
}

}  // namespace

const Word& Line::first_word() const {
  const auto found = std::ranges::find_if_not(words, &Word::is_empty);
  return found == words.end() ? words.front() : *found;
}

std::string_view first_letter(std::string_view text) {
  std::size_t length = 1;
  while (text.front() & 0x80 && length < text.size() && (text[length] & 0xc0) == 0x80) ++length;
  return text.substr(0, length);
}

Line split_line(std::string_view text, Position where) {
  const bool tabs_pad = tabs_are_padding(text);
  Line line;
  bool in_word = false;
  bool follows_bar = false;
  bool field_is_empty = true;
  for (; !text.empty(); ++where.column) {
    const std::string_view letter = first_letter(text);
    text.remove_prefix(letter.size());
    const bool is_bar = is_among(letter, bars);
    if (is_among(letter, padding) || (letter == "\t" && tabs_pad)) {
      in_word = false;
    } else if (letter == "," || letter == ";" || letter == "\t" || is_bar) {
      if (field_is_empty) line.words.push_back({"", where, is_bar && follows_bar});
      ++line.fields;
      line.has_bars |= is_bar;
      in_word = false;
      field_is_empty = true;
    } else {
      if (!in_word) line.words.push_back({"", where, false, line.fields == 1});
      line.words.back().text += letter.size() > 1 && is_among(letter, dashes) ? "-" : letter;
      in_word = true;
      field_is_empty = false;
    }
    follows_bar = is_bar;
  }
  if (field_is_empty) line.words.push_back({"", where});
  return line;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return line;
}

std::vector<Line> split_into_words(std::string_view text) {
  std::vector<Line> lines;
  for (std::size_t number = 1; !text.empty(); ++number) {
    Line line = split_line(take_line(text), {number, 1});
    if (line.fields > 1 || !line.is_void()) lines.push_back(std::move(line));
  }
  return lines;
}

bool consists_of(std::string_view word, std::string_view letters) {
  return !word.empty() && word.find_first_not_of(letters) == std::string_view::npos;
}

void fail_at(Position where, std::string_view cause) {
  throw InputError(fmt::format("{}:{}: {}", where.line, where.column, cause));
}

void fail_at(const Line& line, std::string_view cause) { fail_at(line.first_word().where, cause); }

}  // namespace amk::hidato
