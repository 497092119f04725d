#include <amk/problems/hidato/spelling.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

namespace amk::hidato {
namespace {

constexpr std::array<std::string_view, 5> blank_marks{"-", "--", "_", "__", empty_mark};
constexpr std::array<std::string_view, 7> blocked_marks{"*", "**", "x", "xx", "X", "XX", ".."};
constexpr std::array<std::string_view, 5> ambiguous_marks{".", "None", "null", "NaN", "nan"};

/// A drawing fills a blocked cell with full or shaded blocks, or a black square.
bool is_filled_in(std::string_view word) {
  const auto fillings = {"\u2588", "\u2591", "\u2592", "\u2593", "\u25a0", "\u2b1b"};
  return std::ranges::any_of(fillings, [&](std::string_view filling) {
    std::string_view rest = word;
    while (rest.starts_with(filling)) rest.remove_prefix(filling.size());
    return rest.empty() && !word.empty();
  });
}

std::string spelled(const std::string& mark) {
  if (mark.empty()) return std::string(empty_mark);
  const std::vector<Line> lines = split_into_words(mark);
  if (lines.size() != 1 || lines[0].words.size() != 1) {
    throw InputError(quoted_word(mark) + " cannot be a mark: it is not one word");
  }
  return lines[0].words[0].text;
}

}  // namespace

std::optional<int> as_number(std::string_view word) {
  // NumPy and pandas write whole numbers so, once a blank has made them floats.
  if (word.ends_with(".0") || word.ends_with('.')) word = word.substr(0, word.rfind('.'));
  if (!consists_of(word, "0123456789")) return std::nullopt;
  int number = std::numeric_limits<int>::max();
  std::from_chars(word.data(), word.data() + word.size(), number);
  return number;
}

bool is_ambiguous(std::string_view word) {
  return std::ranges::count(ambiguous_marks, word) > 0 || as_number(word) == 0;
}

Spelling::Spelling(const Marks& marks) {
  for (const std::string& mark : marks.blank) own_marks_.emplace_back(spelled(mark), blank);
  for (const std::string& mark : marks.blocked) {
    if (std::ranges::count(marks.blank, mark) > 0) {
      throw InputError(quoted_word(mark) + " cannot be both blank and blocked");
    }
    own_marks_.emplace_back(spelled(mark), blocked);
  }
}

std::optional<int> Spelling::own_meaning(std::string_view word) const {
  for (const auto& [mark, content] : own_marks_) {
    if (mark == word) return content;
  }
  return std::nullopt;
}

std::optional<int> Spelling::meaning(std::string_view word) const {
  if (const auto content = own_meaning(word)) return content;
  if (const auto clue = as_number(word)) return clue;
  if (std::ranges::count(blank_marks, word) > 0 || is_ambiguous(word)) return blank;
  if (std::ranges::count(blocked_marks, word) > 0 || is_filled_in(word)) return blocked;
  return std::nullopt;
}

std::size_t Spelling::count_cells(const Line& line) const {
  return static_cast<std::size_t>(std::ranges::count_if(
      line.words, [&](const Word& word) { return meaning(word.text).has_value(); }));
}

std::size_t Spelling::count_later_cells(const Line& line) const {
  std::size_t count = 0;
  for (const Word& word : line.words) {
    if (word.is_in_first_field || word.text.empty()) continue;
    if (!meaning(word.text)) return 0;
    ++count;
  }
  return count;
}

bool Spelling::is_prose(const Word& word) const {
  const auto is_letter = [](unsigned char byte) { return std::isalpha(byte) != 0 || byte >= 0xc0; };
  return !meaning(word.text) && std::ranges::count_if(word.text, is_letter) > 1;
}

bool Spelling::is_comment(const Line& line) const {
  const Word& first = line.has_bars ? line.words.front() : line.first_word();
  return first.text.starts_with('#') && std::ranges::any_of(line.words, [&](const Word& word) {
           return !word.is_empty() && !meaning(word.text);
         });
}

}  // namespace amk::hidato
