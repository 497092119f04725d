#include <amk/bench/results/results.hpp>
#include <amk/cli/compare_text.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace amk {
namespace {

constexpr std::size_t rows_shown = 8;

std::string as_time(const Json& row) {
  if (row["seconds"].is_null()) return "";
  const double seconds = row["seconds"];
  const char* const bound = row["cut_off"] ? ">" : "";
  if (seconds >= 1) return fmt::format("{}{:.2f} s", bound, seconds);
  if (seconds >= 1e-3) return fmt::format("{}{:.1f} ms", bound, seconds * 1e3);
  return fmt::format("{}{:.0f} us", bound, seconds * 1e6);
}

std::string as_number(const Json& number, const char* otherwise) {
  if (number.is_null()) return otherwise;
  const double value = number;
  return value < 100 ? fmt::format("{:.2f}", value) : fmt::format("{:.3g}", value);
}

std::string as_interval(const Json& row) {
  if (row["low"].is_null() && row["high"].is_null()) return "";
  return fmt::format("{} to {}", as_number(row["low"], "0"), as_number(row["high"], "any"));
}

}  // namespace

void print_field(const Field& field) {
  if (!field.too_large.empty()) fmt::print("Too large: {}\n", fmt::join(field.too_large, ", "));
  if (!field.repeats.empty()) {
    const auto& [name, same] = field.repeats.front();
    fmt::print(
        "Skipped as the same formula: {} (as {}){}\n", name, same,
        field.repeats.size() > 1 ? fmt::format(" and {} more", field.repeats.size() - 1) : "");
  }
  std::fflush(stdout);
}

void print_conclusion(const Json& conclusion) {
  const Json& table = conclusion["table"];
  const auto print_line = [](const auto&... columns) {
    fmt::print("  {:<26}{:>11}{:>6}{:>7}  {:<15}{:>10}  {}\n", columns...);
  };
  if (!table.empty()) {
    fmt::print("\n");
    print_line("contender", "time", "runs", "ratio", "interval", "clauses", "status");
  }
  for (std::size_t index = 0; index < std::min(table.size(), rows_shown); ++index) {
    const Json& row = table[index];
    print_line(row.value("contender", ""), as_time(row), row.value("runs", 0),
               as_number(row["ratio"], ""), as_interval(row),
               row["clauses"].is_null() ? "" : to_text(row["clauses"]), row.value("status", ""));
  }
  if (table.size() > rows_shown)
    fmt::print("  and {} more in the report\n", table.size() - rows_shown);
  fmt::print("\n");
  if (conclusion.contains("answer"))
    fmt::print("The model is {}.\n", conclusion.value("answer", ""));
  fmt::print("{}\n", conclusion.value("verdict", ""));
}

}  // namespace amk
