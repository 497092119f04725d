#include <amk/problems/flatzinc/flatzinc.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace amk {
namespace {

std::string format_entry(const FlatZincOutput::Entry& entry, FlatZincOutput::Type type,
                         std::span<const Value> integers) {
  const auto value = [&](std::size_t place) { return integers[index_of(entry.variables[place])]; };
  if (type == FlatZincOutput::Type::integer) return std::to_string(value(0));
  if (type == FlatZincOutput::Type::boolean) return value(0) != 0 ? "true" : "false";
  std::vector<Value> members;
  for (std::size_t place = 0; place < entry.elements.size(); ++place) {
    if (value(place) != 0) members.push_back(entry.elements[place]);
  }
  return fmt::format("{{{}}}", fmt::join(members, ","));
}

std::string entry_name(const FlatZincOutput& output, Value place) {
  if (output.dimensions.empty()) return output.name;
  std::vector<Value> indices(output.dimensions.size());
  for (std::size_t axis = indices.size(); axis-- > 0;) {
    const auto [low, high] = output.dimensions[axis];
    indices[axis] = low + place % (high - low + 1);
    place /= high - low + 1;
  }
  return fmt::format("{}[{}]", output.name, fmt::join(indices, ","));
}

}  // namespace

std::string format_outputs(std::span<const FlatZincOutput> outputs,
                           std::span<const Value> integers) {
  std::string text;
  for (const auto& [name, type, dimensions, entries] : outputs) {
    std::vector<std::string> values;
    values.reserve(entries.size());
    for (const auto& entry : entries) values.push_back(format_entry(entry, type, integers));
    if (dimensions.empty()) {
      text += fmt::format("{} = {};\n", name, values.front());
      continue;
    }
    text += fmt::format("{} = array{}d(", name, dimensions.size());
    for (const auto [low, high] : dimensions) text += fmt::format("{}..{}, ", low, high);
    text += fmt::format("[{}]);\n", fmt::join(values, ", "));
  }
  return text;
}

std::vector<ShownInteger> shown_integers(std::span<const FlatZincOutput> outputs) {
  std::vector<ShownInteger> shown;
  for (const FlatZincOutput& output : outputs) {
    Value place = 0;
    for (const auto& [variables, elements] : output.entries) {
      const std::string name = entry_name(output, place++);
      for (std::size_t index = 0; index < variables.size(); ++index) {
        shown.push_back({elements.empty() ? name : fmt::format("{}{{{}}}", name, elements[index]),
                         variables[index], output.type != FlatZincOutput::Type::integer});
      }
    }
  }
  return shown;
}

}  // namespace amk
