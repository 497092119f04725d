#include <amk/cnf/dimacs_writer.hpp>

#include <array>
#include <cerrno>
#include <charconv>
#include <string>
#include <system_error>

namespace amk {
namespace {

void check(bool written) {
  if (!written) throw std::system_error(errno, std::generic_category(), "cannot write DIMACS");
}

void write(std::FILE* file, std::string_view text) {
  check(std::fwrite(text.data(), 1, text.size(), file) == text.size());
}

void write_header(std::FILE* file, std::uint64_t variables, std::uint64_t clauses) {
  write(file, "p cnf " + std::to_string(variables) + " " + std::to_string(clauses) + "\n");
}

void write_words(std::FILE* file, std::span<const std::int32_t> words) {
  constexpr std::ptrdiff_t longest_word = 12;
  std::array<char, 1 << 16> text;
  char* out = text.begin();
  for (const std::int32_t word : words) {
    out = std::to_chars(out, text.end() - 1, word).ptr;
    *out++ = word == 0 ? '\n' : ' ';
    if (text.end() - out < longest_word) {
      write(file, {text.begin(), out});
      out = text.begin();
    }
  }
  write(file, {text.begin(), out});
}

}  // namespace

DimacsWriter::DimacsWriter(std::FILE* file, std::uint64_t variables, std::uint64_t clauses)
    : BufferedSink(std::bind_front(write_words, file)), file_(file) {
  write_header(file, variables, clauses);
}

void DimacsWriter::finish() {
  flush();
  check(std::fflush(file_) == 0);
}

void write_dimacs(std::FILE* file, const ClauseStore& clauses, int variables) {
  write_header(file, static_cast<std::uint64_t>(variables), clauses.clauses());
  write_words(file, clauses.words());
  check(std::fflush(file) == 0);
}

}  // namespace amk
