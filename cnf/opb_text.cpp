#include <amk/cnf/opb_text.hpp>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <system_error>
#include <utility>

namespace amk {

OpbText::Write OpbText::to_file(std::FILE* file) {
  return [file](std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), file) != text.size() || std::fflush(file) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot write the proof");
  };
}

OpbText::OpbText(Write write, std::vector<std::string> names)
    : write_(std::move(write)), names_(std::move(names)), buffer_(1 << 16) {
  for (std::size_t index = 0; index < names_.size(); ++index) {
    // A later variable could then meet its name among these.
    if (names_[index].starts_with('x') && names_[index] != "x" + std::to_string(index + 1))
      prefix_ = "_x";
  }
}

OpbText& OpbText::operator<<(Lit literal) {
  const int number = literal.var().number();
  const auto index = static_cast<std::size_t>(number - 1);
  const std::string_view name = index < names_.size() ? std::string_view(names_[index]) : "";
  const bool is_of_negation = name.starts_with('~');
  if (literal.negative() != is_of_negation) *this << "~";
  if (!name.empty()) return *this << name.substr(is_of_negation ? 1 : 0);
  if (number >= lowest_own_) return *this << "_p" << Wide{max_variable - number};
  return *this << prefix_ << Wide{number};
}

OpbText& OpbText::operator<<(Wide number) {
  constexpr std::size_t digits = 18;
  constexpr Wide low_part = 1'000'000'000'000'000'000;
  if (number > -low_part && number < low_part) {
    char* const start = room(digits + 1);
    const char* end =
        std::to_chars(start, start + digits + 1, static_cast<std::int64_t>(number)).ptr;
    used_ += static_cast<std::size_t>(end - start);
    return *this;
  }
  const std::string low = std::to_string(std::abs(static_cast<std::int64_t>(number % low_part)));
  return *this << number / low_part << std::string(digits - low.size(), '0') << low;
}

OpbText& OpbText::operator<<(const Inequality& inequality) {
  for (const auto [weight, literal] : inequality.terms) {
    if (weight != 0) *this << weight << " " << literal << " ";
  }
  return *this << ">= " << inequality.degree;
}

void OpbText::make_room(std::size_t bytes) {
  flush();
  buffer_.resize(std::max(buffer_.size(), 2 * (used_ + bytes)));
}

void OpbText::flush() {
  const std::string_view text(buffer_.data(), used_);
  const std::size_t whole = text.rfind('\n') + 1;
  if (whole == 0) return;
  write_(text.substr(0, whole));
  std::ranges::copy(text.substr(whole), buffer_.data());
  used_ -= whole;
}

}  // namespace amk
