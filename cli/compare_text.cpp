#include <amk/bench/race/model_summary.hpp>
#include <amk/cli/compare_text.hpp>
#include <amk/support/process.hpp>
#include <amk/support/shell.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

constexpr std::size_t models_shown = 6;

void print_files(const Json& conclusion, const std::filesystem::path& folder) {
  const Json& models = conclusion["models"];
  const auto written = std::ranges::count_if(models, [](auto& one) { return one.contains("cnf"); });
  const Json& first = models.front();
  if (first.contains("cnf")) {
    fmt::print("CNF by {}: {}{}\n", conclusion.value("formula_by", ""),
               (folder / first.value("cnf", "")).string(),
               written > 1 ? fmt::format(" and {} more", written - 1) : "");
  }
  const std::string made_by = first.value("command", "");
  if (!made_by.empty()) fmt::print("Made by: {}\n", made_by);
  const std::string command = conclusion["command"];
  if (command != made_by && !command.empty()) fmt::print("Run: {}\n", command);
}

}  // namespace

void print_models(const std::vector<NamedModel>& models) {
  for (std::size_t index = 0; index < std::min(models.size(), models_shown); ++index) {
    fmt::print("{}: {}\n", shown(models[index].name), describe(models[index]));
  }
  if (models.size() > models_shown) fmt::print("and {} more\n", models.size() - models_shown);
  flush_output();
}

void print_conclusion(const Json& conclusion, const std::filesystem::path& folder) {
  fmt::print("{}", conclusion.value("printed", ""));
  if (!conclusion["flags"].empty()) fmt::print("Flags: {}\n", shell_line(conclusion["flags"]));
  print_files(conclusion, folder);
}

}  // namespace amk
