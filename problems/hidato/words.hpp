#pragma once

// The reader's first step: text to lines of words, each with its place.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace amk::hidato {

struct Word {
  /// Every kind of dash reads as `-`. Empty for an empty field.
  std::string text;
  /// In characters, from 1.
  std::size_t column;
  /// Whether it is the empty field between two bars that touch.
  bool is_double_bar = false;
  bool is_in_first_field = false;
};

/// Commas, semicolons, tabs or the bars of a drawing part a line into *fields*.
struct Line {
  std::size_t number;
  std::vector<Word> words;
  std::size_t fields = 1;
  bool has_bars = false;

  /// Whether some field holds several words.
  bool is_crowded() const { return words.size() > fields; }
  /// The first word that is not empty, or else the first.
  const Word& first_word() const;
};

/// The lines that hold a word or several fields. `text` is UTF-8.
std::vector<Line> split_into_words(std::string_view text);

/// The same for a part of a line, which starts at `column`.
Line split_line(std::string_view text, std::size_t number, std::size_t column = 1);

/// Takes the first line, and its end, off `text`.
std::string_view take_line(std::string_view& text);
/// The bytes of the first character. `text` must not be empty.
std::string_view first_letter(std::string_view text);

bool consists_of(std::string_view word, std::string_view letters);
/// Short, and harmless on a terminal.
std::string shown(std::string_view word);

/// Throws an InputError that starts with the place. parse_puzzle() puts the file's name before it.
[[noreturn]] void fail_at(std::size_t line, std::size_t column, std::string_view cause);
[[noreturn]] void fail_at(const Line& line, std::string_view cause);

}  // namespace amk::hidato
