#include <amk/encoders/cardinality/builder.hpp>
#include <amk/engine/user_encoder/stencil.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <sstream>
#include <unordered_map>
#include <utility>

namespace amk {
namespace {

constexpr std::size_t longest_line = std::size_t{1} << 28;
constexpr std::string_view blanks = " \t\r";

}  // namespace

ClauseStencil::ClauseStencil(int input_count, std::span<const std::int32_t> words)
    : inputs(input_count), variables(input_count) {
  clauses.add_clauses(words);
  for (const std::int32_t word : words) variables = std::max(variables, std::abs(word));
  cost = Cost::variables(variables - inputs);
  clauses.for_each_clause([&](std::span<const std::int32_t> clause) {
    const int width = static_cast<int>(clause.size());
    const bool defines = std::ranges::any_of(clause, [&](int word) { return word > inputs; });
    cost += defines ? Cost::implications(1, width) : Cost::prohibitions(1, width);
  });
}

void ClauseStencil::write(std::span<const Lit> x, Builder& out) const {
  const VarBlock own = out.fresh(variables - inputs);
  const std::optional<Lit> guard = out.guard();
  std::int32_t* words =
      out.sink().append(clauses.words().size() + (guard ? cost.bounds : 0), cost.clauses);
  bool defines = false;
  for (const std::int32_t word : clauses.words()) {
    defines |= word > inputs;
    if (word == 0) {
      if (!std::exchange(defines, false) && guard) *words++ = -guard->dimacs();
      *words++ = 0;
      continue;
    }
    const auto index = static_cast<std::size_t>(std::abs(word) - 1);
    const Lit renamed = index < x.size() ? x[index] : own[index - x.size()];
    *words++ = (word < 0 ? ~renamed : renamed).dimacs();
  }
}

void StencilReader::read(std::string_view text) {
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;) {
    read_line(unread_.append(text.substr(0, end)));
    unread_.clear();
    text.remove_prefix(end + 1);
  }
  if (unread_.append(text).size() > longest_line) throw LimitError("printed an endless line");
}

void StencilReader::read_line(std::string_view line) {
  ++line_;
  line.remove_prefix(std::min(line.find_first_not_of(blanks), line.size()));
  if (line.starts_with('c')) return;
  if (line.starts_with('p')) return read_header(line);
  const std::uint64_t clauses_before = clauses_;
  while (!line.empty()) {
    // Without a count of clauses, a variable 0 could not be told from the end of a clause.
    if (clauses_ > clauses_before && !declared_clauses_) {
      fail("a 0 in the middle of a line; variables start at 1");
    }
    const std::string_view word = line.substr(0, line.find_first_of(blanks));
    read_literal(word);
    line.remove_prefix(std::min(line.find_first_not_of(blanks, word.size()), line.size()));
  }
}

void StencilReader::read_header(std::string_view line) {
  std::istringstream words{std::string(line)};
  std::string mark;
  std::string format;
  std::uint64_t variables = 0;
  std::uint64_t clauses = 0;
  if (!(words >> mark >> format) || format != "cnf") fail("a header that is not `p cnf`");
  if (declared_clauses_ || !words_.empty()) fail("a header after the start");
  if (words >> variables >> clauses) declared_clauses_ = clauses;
}

void StencilReader::read_literal(std::string_view word) {
  std::int32_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size() ||
      number == std::numeric_limits<std::int32_t>::min()) {
    fail(fmt::format("{:?}, which is no literal", word.substr(0, 40)));
  }
  if (number == 0 && word.starts_with('-')) fail("the variable 0; variables start at 1");
  if (number == 0) return close_clause();
  if (words_.size() - clauses_ == max_literals_) {
    throw LimitError(fmt::format("printed more than the limit of {} literals", max_literals_));
  }
  words_.push_back(number);
}

void StencilReader::close_clause() {
  if (words_.empty() || words_.back() == 0) {
    fail("an empty clause, or the variable 0; variables start at 1");
  }
  if (clauses_++ == declared_clauses_) {
    fail(fmt::format("more than the {} clauses of its header, or the variable 0", clauses_ - 1));
  }
  words_.push_back(0);
}

std::vector<std::int32_t> StencilReader::finish() {
  if (!unread_.empty()) read_line(unread_);
  if (!words_.empty() && words_.back() != 0) fail("a last clause that no 0 closes");
  if (clauses_ < declared_clauses_.value_or(0)) {
    throw InputError(fmt::format("printed {} clauses, and its header says {}", clauses_,
                                 declared_clauses_.value_or(0)));
  }
  if (clauses_ == 0 && !declared_clauses_) throw InputError("printed no clause");

  std::unordered_map<int, int> renamed;
  for (std::int32_t& word : words_) {
    if (std::abs(word) <= inputs_) continue;
    const int next = inputs_ + static_cast<int>(renamed.size()) + 1;
    const int variable = renamed.try_emplace(std::abs(word), next).first->second;
    word = word < 0 ? -variable : variable;
  }
  return std::move(words_);
}

void StencilReader::fail(const std::string& cause) const {
  throw InputError(fmt::format("printed, on line {}, {}", line_, cause));
}

}  // namespace amk
