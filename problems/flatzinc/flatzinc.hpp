#pragma once

#include <amk/problems/readers/scanner.hpp>

namespace amk {

/// A variable or an array that a FlatZinc file marks for output.
struct FlatZincOutput {
  enum class Type { boolean, integer, set };
  struct Entry {
    /// One for a Boolean or an integer. For a set, a 0 or 1 for each of `elements`.
    std::vector<Int> variables;
    std::vector<Value> elements = {};
  };

  std::string name;
  Type type;
  /// An array's index ranges; none for a single variable.
  std::vector<Domain::Interval> dimensions;
  std::vector<Entry> entries;
};

struct FlatZinc {
  Model model;
  std::vector<FlatZincOutput> outputs;
};

/// By a file's first line that is not empty.
bool starts_as_flatzinc(std::string_view line);

/// Reads FlatZinc without floats. Search annotations are skipped.
FlatZinc read_flatzinc(Scanner& in);

/// The same solutions at the same costs, with soft rows as hard ones over helpers. `names` are the
/// Booleans'. Throws an InputError or a LimitError if FlatZinc cannot hold the model's numbers.
std::string flatzinc_text(const Model& model, std::span<const std::string> names);

/// A solution as MiniZinc expects it from a solver, such as `x = 3;`, a line for each output.
std::string format_outputs(std::span<const FlatZincOutput> outputs,
                           std::span<const Value> integers);

/// The outputs one by one, as `x`, `q[1,2]` and, for an element of a set, `s{3}`.
std::vector<ShownInteger> shown_integers(std::span<const FlatZincOutput> outputs);

}  // namespace amk
