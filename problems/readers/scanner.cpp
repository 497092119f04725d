#include <amk/cnf/errors.hpp>
#include <amk/problems/readers/scanner.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cstring>

namespace amk {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t buffer_bytes = 1 << 16;

constexpr auto may_end_word = [] {
  std::array<bool, 256> table{};
  for (const char letter : "\0 \t\v\f\r\n;<>=*!\xE2"sv)
    table[static_cast<unsigned char>(letter)] = true;
  return table;
}();

/// In UTF-8, the signs for "at most", "at least" and "unequal" start with E2 89.
bool ends_word(const char* text) {
  if (!may_end_word[static_cast<unsigned char>(text[0])]) return false;
  if (text[0] == '!') return text[1] == '=';
  return text[0] != '\xE2' || text[1] == '\x89';
}

bool is_blank(char letter) {
  return letter == ' ' || letter == '\t' || letter == '\v' || letter == '\f';
}
bool ends_line(char letter) { return letter == '\n' || letter == '\r' || letter == '\0'; }

}  // namespace

Scanner::Scanner(const ByteSource& source, const std::string& name, const Notify& notify)
    : source_(source),
      name_(name),
      notify_(notify),
      buffer_(buffer_bytes + 1),
      cursor_(buffer_.data()),
      end_(cursor_) {
  refill();
  accept("\xEF\xBB\xBF");
  line_start_ = offset();
  skip_blanks();
  first_token_ = offset();
}

void Scanner::refill() {
  const auto kept = static_cast<std::size_t>(end_ - cursor_);
  cursor_ = static_cast<char*>(std::memmove(buffer_.data(), cursor_, kept));
  end_ = cursor_ + kept;
  while (static_cast<std::size_t>(end_ - cursor_) <= max_word_bytes && !exhausted_) {
    const std::size_t count = source_({end_, buffer_.data() + buffer_bytes});
    if (std::memchr(end_, 0, count) != nullptr) {
      throw InputError(
          name_ +
          ": holds zero bytes, so it is damaged, UTF-16 or no text at all; a model is "
          "ASCII or UTF-8, plain or compressed with gzip, bzip2, xz, LZMA or Zstandard");
    }
    exhausted_ = count == 0;
    end_ += count;
    end_offset_ += count;
  }
  *end_ = '\0';
  if (end_offset_ > max_model_bytes) {
    throw LimitError(
        fmt::format("{}: is longer than {} GiB, a model's limit", name_, max_model_bytes >> 30));
  }
}

bool Scanner::skip_blanks() {
  do {
    while (is_blank(*cursor_)) ++cursor_;
    look_ahead();
  } while (is_blank(*cursor_));
  return !ends_line(*cursor_);
}

bool Scanner::skip_space() {
  const std::uint64_t line_before = line_;
  while (!skip_blanks()) {
    if (cursor_ == end_) return false;
    cursor_ += cursor_[0] == '\r' && cursor_[1] == '\n' ? 2 : 1;
    ++line_;
    line_start_ = offset();
  }
  if (line_ != line_before) first_token_ = offset();
  return true;
}

void Scanner::skip_line() {
  do {
    cursor_ += std::strcspn(cursor_, "\r\n");
    look_ahead();
  } while (!ends_line(*cursor_));
}

bool Scanner::accept(std::string_view text) {
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char letter = cursor_[index];
    if ((letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter) != text[index]) return false;
  }
  cursor_ += text.size();
  return true;
}

std::string_view Scanner::peek_line() const {
  return ahead().substr(0, ahead().find_first_of("\r\n"));
}

std::string_view Scanner::peek_word() const {
  std::size_t length = 0;
  while (!ends_word(cursor_ + length)) ++length;
  if (length > max_word_bytes) {
    fail_limit(position(), fmt::format("a word is longer than {} bytes", max_word_bytes));
  }
  return {cursor_, length};
}

std::string Scanner::name() {
  if (peek() != '"') return std::string(take(peek_word().size()));
  std::string text;
  for (std::string_view rest = ahead().substr(1); !rest.empty(); rest.remove_prefix(1)) {
    if (rest.starts_with("\"\"")) {
      rest.remove_prefix(1);
    } else if (rest.front() == '"' && !text.empty()) {
      cursor_ += rest.data() + 1 - cursor_;
      return text;
    } else if (rest.front() == '"' ||
               (std::iscntrl(static_cast<unsigned char>(rest.front())) != 0 &&
                rest.front() != '\t')) {
      break;
    }
    text += rest.front();
  }
  expected(
      fmt::format("a name and its closing quote, within the line and {} bytes", max_word_bytes));
}

std::int64_t Scanner::take_integer(std::string_view what) {
  const std::string_view text = peek_word();
  std::int64_t value = 0;
  const bool has_plus = text.starts_with('+') && !text.starts_with("+-");
  const auto [stop, error] = std::from_chars(text.begin() + (has_plus ? 1 : 0), text.end(), value);
  if (stop != text.end() || error == std::errc::invalid_argument) expected(what);
  if (error != std::errc()) fail_limit(position(), found() + " does not fit in 64 bits");
  cursor_ += text.size();
  return value;
}

Number Scanner::take_number(std::string_view what, char closer) {
  const std::string_view word = peek_word();
  const std::string_view text = word.substr(0, word.find(closer));
  std::optional<Number> number = parse_number(text);
  if (!number) expected(what);
  cursor_ += text.size();
  return std::move(*number);
}

std::string Scanner::found() const {
  if (cursor_ == end_) return "the end of the file: is it truncated?";
  if (ends_line(peek())) return "the end of the line";
  return quoted_word({cursor_, std::strcspn(cursor_, " \t\r\n")});
}

std::string quoted_word(std::string_view text) {
  constexpr std::size_t shown = 40;
  std::string quoted = "'";
  // Escapes show up look-alikes, such as a dash for a minus, and keep a terminal safe.
  for (const char letter : text.substr(0, shown)) {
    const auto code = static_cast<unsigned char>(letter);
    quoted += std::isprint(code) ? std::string(1, letter) : fmt::format("\\x{:02X}", code);
  }
  return quoted + (text.size() > shown ? "...'" : "'");
}

void Scanner::expected(std::string_view what) const {
  fail(fmt::format("expected {}, but found {}", what, found()));
}

std::string Scanner::located(Position where, std::string_view text) const {
  return fmt::format("{}:{}:{}: {}", name_, where.line, where.column, text);
}

void Scanner::fail(Position where, std::string_view cause) const {
  throw InputError(located(where, cause));
}

void Scanner::fail_limit(Position where, std::string_view cause) const {
  throw LimitError(located(where, cause));
}

void Scanner::notify(Position where, std::string_view message) const {
  notify_(located(where, message));
}

}  // namespace amk
