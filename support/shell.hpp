#pragma once

#include <algorithm>
#include <cctype>
#include <string>
#include <vector>

namespace amk {

/// A command line that a POSIX shell reads back as exactly these words.
inline std::string shell_line(const std::vector<std::string>& words) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_-+=.,:/").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  std::string line;
  for (const std::string& word : words) {
    const char* const quote = !word.empty() && std::ranges::all_of(word, is_plain) ? "" : "'";
    line.append(line.empty() ? "" : " ").append(quote);
    for (const char letter : word) line += letter == '\'' ? "'\\''" : std::string(1, letter);
    line += quote;
  }
  return line;
}

}  // namespace amk
