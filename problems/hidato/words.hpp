#pragma once

// The reader's first step: text to lines of words, each with its place.

#include <amk/problems/readers/scanner.hpp>

namespace amk::hidato {

struct Word {
  /// Every kind of dash reads as `-`. Empty for an empty field.
  std::string text;
  /// Its column counts characters.
  Position where;
  /// Whether it is the empty field between two bars that touch.
  bool is_double_bar = false;
  bool is_in_first_field = false;

  bool is_empty() const { return text.empty(); }
};

/// Commas, semicolons, tabs or the bars of a drawing part a line into *fields*.
struct Line {
  std::vector<Word> words;
  std::size_t fields = 1;
  bool has_bars = false;

  /// Whether some field holds several words.
  bool is_crowded() const { return words.size() > fields; }
  bool is_void() const { return first_word().is_empty(); }
  /// The first word that is not empty, or else the first.
  const Word& first_word() const;
};

/// The lines that hold a word or several fields. `text` is UTF-8.
std::vector<Line> split_into_words(std::string_view text);

/// The same for a part of a line, which starts at `where`.
Line split_line(std::string_view text, Position where);

/// Takes the first line, and its end, off `text`.
std::string_view take_line(std::string_view& text);
/// The bytes of the first character. `text` must not be empty.
std::string_view first_letter(std::string_view text);

bool consists_of(std::string_view word, std::string_view letters);

/// Throws an InputError that starts with the place. parse_puzzle() puts the file's name before it.
[[noreturn]] void fail_at(Position where, std::string_view cause);
[[noreturn]] void fail_at(const Line& line, std::string_view cause);

}  // namespace amk::hidato
