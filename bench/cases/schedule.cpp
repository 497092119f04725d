#include <amk/bench/cases/schedule.hpp>
#include <amk/bench/measure/measure.hpp>
#include <amk/problems/random.hpp>

#include <fmt/format.h>
#include <regex.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace amk {
namespace {

/// Google Benchmark's --benchmark_filter, on names as results spell them.
class Filter {
 public:
  explicit Filter(const std::string& text)
      : excludes_(text.starts_with('-')),
        pattern_(text == "all" ? "" : text.substr(excludes_ ? 1 : 0)) {
    if (const int error = regcomp(&regex_, pattern_.c_str(), REG_EXTENDED | REG_NOSUB)) {
      std::array<char, 100> cause{};
      regerror(error, &regex_, cause.data(), cause.size());
      throw InputError(fmt::format("--benchmark_filter: '{}': {}", text, cause.data()));
    }
  }
  Filter(const Filter&) = delete;
  ~Filter() { regfree(&regex_); }

  /// People end a name with `$`, or with the `/` that Google Benchmark's suffixes would bring,
  /// and paste names that have a `+` in them.
  bool selects(const std::string& name) const {
    return (name.find(pattern_) != std::string::npos || matches(name) || matches(name + "/")) !=
           excludes_;
  }

 private:
  bool matches(const std::string& name) const {
    return regexec(&regex_, name.c_str(), 0, nullptr, 0) == 0;
  }

  bool excludes_;
  std::string pattern_;
  regex_t regex_{};
};

}  // namespace

std::vector<Cell> select_cells(std::vector<Case> cases, const std::string& filter_text) {
  const Filter filter(filter_text);
  std::vector<Cell> cells;
  std::map<std::string, std::size_t> index_of;
  std::set<std::string> seen;
  for (Case& subject : cases) {
    if (!filter.selects(subject.name()) || !seen.insert(subject.name()).second) continue;
    const auto [entry, is_new] = index_of.emplace(subject.cell(), cells.size());
    if (is_new) cells.emplace_back();
    cells[entry->second].push_back(std::move(subject));
  }
  if (cases.empty()) throw InputError("these flags leave nothing to measure");
  if (cells.empty()) {
    throw InputError(
        fmt::format("--benchmark_filter: '{}' matches no case. Letter case counts; "
                    "--benchmark_list_tests shows "
                    "the names, such as {}",
                    filter_text, cases.front().name()));
  }
  return cells;
}

void prepare_cases(const std::vector<Cell>& cells, const Limits& limits) {
  for (const Case& subject : std::views::join(cells)) subject.prepare(limits);
}

void print_names(const std::vector<Cell>& cells) {
  for (const Case& subject : std::views::join(cells)) fmt::print("{}\n", subject.name());
}

std::size_t count_measurements(const std::vector<Cell>& cells, const Settings& settings) {
  std::size_t cases = 0;
  for (const Cell& cell : cells) cases += cell.size();
  return cases * static_cast<std::size_t>(settings.replicates);
}

std::vector<const Case*> running_order(const Cell& cell, std::uint64_t seed) {
  std::vector<const Case*> order;
  for (const Case& subject : cell) order.push_back(&subject);
  // Two replicates share a shuffle and run it in opposite directions, which cancels a steady drift.
  Random(seed / 2).shuffle(order);
  if (seed % 2 == 1) std::ranges::reverse(order);
  return order;
}

Record measure_case(const Case& subject, const Limits& limits, std::uint64_t seed) {
  Record record = measure(subject.job, limits, seed);
  const bool answered = record.label == Label::sat || record.label == Label::unsat;
  if (answered && subject.expected && record.label != label_of(*subject.expected)) {
    record.conclude(Label::wrong, fmt::format("the answer was {}, against the known one",
                                              to_string(record.label)));
  }
  return record;
}

}  // namespace amk
