#include <amk/bench/compare/model_summary.hpp>
#include <amk/encoders/cardinality/shape.hpp>

#include <fmt/format.h>

#include <map>

namespace amk {
namespace {

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string commonest_shapes(const Model& model) {
  constexpr std::size_t shapes_shown = 4;
  std::map<std::string, std::size_t> counts;
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    const Shape shape = Shape::of(model.constraints[index]);
    ++counts[to_string(shape) + (shape.guarded ? ", guarded" : "")];
  }
  std::vector<std::pair<std::string, std::size_t>> shapes(counts.begin(), counts.end());
  std::ranges::stable_sort(shapes, std::greater(), [](const auto& shape) { return shape.second; });
  std::string text;
  for (std::size_t index = 0; index < std::min(shapes.size(), shapes_shown); ++index) {
    text += fmt::format("{} {} x {}", index == 0 ? ":" : ";", shapes[index].second,
                        shapes[index].first);
  }
  if (shapes.size() > shapes_shown) {
    text += "; " + counted(shapes.size() - shapes_shown, "other shape");
  }
  return text;
}

}  // namespace

std::string describe(const NamedModel& named) {
  const Model& model = *named.model;
  std::string text = counted(static_cast<std::uint64_t>(named.stated->variables), "variable") +
                     ", " + counted(model.clauses.clauses(), "clause") + ", ";
  if (const std::size_t rows = named.stated->integers.rows.size(); rows > 0)
    text = counted(rows, "row") + " of integers; as Auto encodes them, " +
           counted(model.clauses.clauses(), "clause") + ", ";
  if (model.optimizes())
    text += "an objective of " + counted(model.objective->terms.size(), "term") + ", ";
  if (model.weighted.size() > 0)
    text += counted(model.weighted.size(), "weighted constraint") + ", ";
  return text + counted(model.constraints.size(), "cardinality constraint") +
         commonest_shapes(model);
}

Json traits_of(const NamedModel& named) {
  const Model& model = *named.model;
  std::size_t longest = 0;
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    longest = std::max(longest, model.constraints[index].literals.size());
  }
  for (std::size_t index = 0; index < model.weighted.size(); ++index) {
    longest = std::max(longest, model.weighted[index].terms.size());
  }
  return {{"variables", named.stated->variables},
          {"literals in their longest constraint", longest},
          {"weighted constraints", model.weighted.size()},
          {"cardinality constraints", model.constraints.size()},
          {"clauses", model.clauses.clauses()}};
}

}  // namespace amk
