#pragma once

#include <amk/cnf/errors.hpp>
#include <amk/problems/readers/limits.hpp>
#include <amk/problems/readers/number.hpp>
#include <amk/problems/readers/read_model.hpp>

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace amk {

/// Counted from 1; a column is a byte.
struct Position {
  std::uint64_t line = 0;
  std::uint64_t column = 0;
};

/// A file's text in quotes, made fit for a message.
std::string quoted_word(std::string_view text);

/// Walks through a model's text in constant memory, however long its lines are.
///
/// Call a skip_ function before each token: it also makes sure that the whole token is in the
/// buffer. Text that a function returns is valid until the next skip.
class Scanner {
 public:
  Scanner(const ByteSource& source, const std::string& name, const Notify& notify);

  /// Moves to the next token. False at the end of the file.
  bool skip_space();
  /// Moves to the next token of this line. False at the end of the line.
  bool skip_blanks();
  void skip_line();

  /// 0 at the end of the file.
  char peek() const { return *cursor_; }
  bool at_digit() const { return peek() >= '0' && peek() <= '9'; }
  bool at_number() const { return at_digit() || peek() == '-' || peek() == '+' || peek() == '.'; }
  bool has_digit_second() const { return peek() != '\0' && cursor_[1] >= '0' && cursor_[1] <= '9'; }
  bool at_line_start() const { return first_token_ == offset(); }
  Position position() const { return {line_, offset() - line_start_ + 1}; }

  /// What is left of the line, as far as a word may reach. It is not taken.
  std::string_view peek_line() const;
  /// The same without regard to lines.
  std::string_view ahead() const {
    return {cursor_, std::min(static_cast<std::size_t>(end_ - cursor_), max_word_bytes)};
  }
  bool at(std::string_view text) const { return ahead().starts_with(text); }

  /// Takes `text`, given in lower case, if it comes next in any case.
  bool accept(std::string_view text);
  /// What comes next, up to a space, a relation, `;` or `*`. It is not taken.
  std::string_view peek_word() const;
  /// Takes a name: a word, or any text in quotes, where `""` stands for one quote.
  std::string name();
  /// Takes bytes that peek_word() or ahead() has shown.
  std::string_view take(std::size_t count) {
    return {std::exchange(cursor_, cursor_ + count), count};
  }
  /// Takes a whole number. `what` tells, in the error, what was expected.
  std::int64_t integer(std::string_view what) {
    std::int64_t value = 0;
    return take_short_integer(value) ? value : take_integer(what);
  }
  /// The same of any length, and perhaps with decimals. `closer` may follow with no space.
  Number number(std::string_view what, char closer = ' ') {
    std::int64_t value = 0;
    return take_short_integer(value) ? Number{value} : take_number(what, closer);
  }

  /// What comes next, made fit for a message.
  std::string found() const;
  [[noreturn]] void expected(std::string_view what) const;
  [[noreturn]] void fail(std::string_view cause) const { fail(position(), cause); }
  [[noreturn]] void fail(Position where, std::string_view cause) const;
  [[noreturn]] void fail_limit(Position where, std::string_view cause) const;
  void notify(Position where, std::string_view message) const;

  /// Runs `work`, which does not scan, and puts the place and `prefix` before its errors.
  auto blaming(Position where, auto work, std::string_view prefix = {}) const {
    try {
      return work();
    } catch (const InputError& error) {
      fail(where, std::string(prefix) + error.what());
    } catch (const LimitError& error) {
      fail_limit(where, std::string(prefix) + error.what());
    }
  }

 private:
  /// The usual case in one pass: too few digits to overflow, and then a space or a line's end.
  bool take_short_integer(std::int64_t& value) {
    constexpr int safe_digits = 18;
    const bool negative = *cursor_ == '-';
    char* const first = cursor_ + (negative || *cursor_ == '+' ? 1 : 0);
    char* end = first;
    for (; *end >= '0' && *end <= '9' && end - first < safe_digits; ++end) {
      value = value * 10 + (*end - '0');
    }
    if (end == first || (*end != ' ' && *end != '\n' && *end != '\r')) return false;
    value = negative ? -value : value;
    cursor_ = end;
    return true;
  }
  std::int64_t take_integer(std::string_view what);
  Number take_number(std::string_view what, char closer);
  std::uint64_t offset() const { return end_offset_ - static_cast<std::uint64_t>(end_ - cursor_); }
  std::string located(Position where, std::string_view text) const;
  void look_ahead() {
    if (static_cast<std::size_t>(end_ - cursor_) <= max_word_bytes && !exhausted_) refill();
  }
  void refill();

  const ByteSource& source_;
  const std::string& name_;
  const Notify& notify_;

  /// The text runs from cursor_ to end_, where a 0 stands. The text itself holds none.
  std::vector<char> buffer_;
  char* cursor_;
  char* end_;
  bool exhausted_ = false;

  std::uint64_t end_offset_ = 0;
  std::uint64_t line_ = 1;
  std::uint64_t line_start_ = 0;
  std::uint64_t first_token_ = 0;
};

}  // namespace amk
