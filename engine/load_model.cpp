#include <amk/engine/load_model.hpp>
#include <amk/problems/readers/read_model.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

void print_notice(const std::string& message) { fmt::print(stderr, "{}\n", message); }

}  // namespace

Model load_with_objective(const std::string& path) { return read_model(path, print_notice); }

Model load_decision_model(const std::string& path, std::optional<Weight> bound) {
  Model model =
      bound ? load_with_objective(path) : read_model(path, print_notice, ObjectiveLine::skip);
  if (model.objective && !bound) {
    print_notice(
        "notice: the objective is set aside; amk optimize finds its optimum, and --bound makes it "
        "a constraint");
  }
  return with_bound(std::move(model), bound);
}

}  // namespace amk
