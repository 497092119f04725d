#include <amk/engine/load_model.hpp>
#include <amk/problems/readers/number.hpp>
#include <amk/problems/readers/read_model.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

void print_notice(const std::string& message) { fmt::print(stderr, "{}\n", message); }

}  // namespace

Model load_with_objective(const std::string& path, bool all_soft) {
  return read_model(path, print_notice, {.all_soft = all_soft});
}

Model load_decision_model(const std::string& path, const std::optional<std::string>& bound,
                          bool needs_objective) {
  Model model = bound || needs_objective ? load_with_objective(path)
                                         : read_model(path, print_notice, {ObjectiveLine::skip});
  if (model.objective && !bound) {
    print_notice(
        "notice: the objective is set aside; amk optimize finds its optimum, and --bound makes it "
        "a constraint");
  }
  const auto units = bound ? std::optional(to_bound(model, *bound)) : std::nullopt;
  return with_bound(std::move(model), units);
}

}  // namespace amk
