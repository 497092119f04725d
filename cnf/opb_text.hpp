#pragma once

#include <amk/cnf/inequality.hpp>

#include <cstdio>
#include <functional>
#include <string>
#include <string_view>

namespace amk {

/// Streams literals and inequalities as the proof checker reads them, in a model or a proof.
class OpbText {
 public:
  /// Is given whole lines.
  using Write = std::function<void(std::string_view)>;
  /// Throws std::system_error if a write fails.
  static Write to_file(std::FILE* file);

  /// `names` are the checker's for the first variables, and one that starts with ~ is the
  /// negation's. The others go by their numbers: x1, x2 and so on.
  explicit OpbText(Write write, std::vector<std::string> names = {});

  OpbText& operator<<(std::string_view text) {
    text.copy(room(text.size()), text.size());
    used_ += text.size();
    return *this;
  }
  OpbText& operator<<(Lit literal);
  OpbText& operator<<(Wide number);
  OpbText& operator<<(const Inequality& inequality);
  void flush();

  /// A variable for this text alone.
  Var fresh() { return Var(lowest_own_ -= 1); }

 private:
  char* room(std::size_t bytes) {
    if (buffer_.size() - used_ < bytes) [[unlikely]] {
      make_room(bytes);
    }
    return buffer_.data() + used_;
  }
  void make_room(std::size_t bytes);

  Write write_;
  std::vector<std::string> names_;
  /// Of the variables without a name.
  std::string_view prefix_ = "x";
  int lowest_own_ = max_variable;
  std::vector<char> buffer_;
  std::size_t used_ = 0;
};

}  // namespace amk
