#pragma once

#include <amk/problems/hidato/reader.hpp>
#include <amk/problems/hidato/words.hpp>

namespace amk::hidato {

/// The text of an empty field, once it is known to be a cell.
inline constexpr std::string_view empty_mark = "''";

/// A number too long for an int is still a clue above the number of cells.
std::optional<int> as_number(std::string_view word);
/// Blank in some collections, blocked in others.
bool is_ambiguous(std::string_view word);

/// What the words of a puzzle mean.
class Spelling {
 public:
  /// Throws an InputError if the marks contradict each other, or one is not a word.
  explicit Spelling(const Marks& marks);

  /// A clue, `blank` or `blocked`; nothing if the word is no cell.
  std::optional<int> meaning(std::string_view word) const;
  /// The same, by the user's own marks alone.
  std::optional<int> own_meaning(std::string_view word) const;
  std::size_t count_cells(const Line& line) const;

  /// Whether the word is no cell, and has two letters or more.
  bool is_prose(const Word& word) const;
  bool is_comment(const Line& line) const;
  /// The number of cells after the line's first field; 0 if any other word stands there. Such a
  /// line is a row with a slip in its first cell, though it starts as a title or a comment does.
  std::size_t count_later_cells(const Line& line) const;

 private:
  std::vector<std::pair<std::string, int>> own_marks_;
};

}  // namespace amk::hidato
