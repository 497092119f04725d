#pragma once

#include <amk/cnf/clause_store.hpp>
#include <amk/encoders/cardinality/cost.hpp>
#include <amk/problems/weighted_constraint.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace amk {

class Builder;

/// What one run of a program is asked for.
struct ProgramShape {
  int n;
  Weight k;
  /// Empty for a cardinality constraint.
  std::vector<Weight> weights = {};

  auto operator<=>(const ProgramShape&) const = default;
};

/// A formula over the inputs 1..inputs and the auxiliary variables that follow, from which each
/// constraint of its shape is made by renaming. A guard must weaken the clauses with no positive
/// auxiliary literal; all others hold once every auxiliary variable is true.
struct ClauseStencil {
  int inputs;
  int variables;
  ClauseStore clauses;
  Cost cost;

  /// `words` are the clauses, each closed by 0.
  ClauseStencil(int input_count, std::span<const std::int32_t> words);
  void write(std::span<const Lit> x, Builder& out) const;
};

/// Reads a program's DIMACS as it comes. Stricter than the models' reader, so that a program that
/// counts from 0 is caught. Throws InputError, or LimitError past `max_literals`.
class StencilReader {
 public:
  StencilReader(int inputs, std::uint64_t max_literals)
      : inputs_(inputs), max_literals_(max_literals) {}

  void read(std::string_view text);
  /// The clauses, with the auxiliary variables numbered without gaps.
  std::vector<std::int32_t> finish();

 private:
  void read_line(std::string_view line);
  void read_header(std::string_view line);
  void read_literal(std::string_view word);
  void close_clause();
  [[noreturn]] void fail(const std::string& cause) const;

  int inputs_;
  std::uint64_t max_literals_;
  std::string unread_;
  std::uint64_t line_ = 0;
  std::optional<std::uint64_t> declared_clauses_;
  std::uint64_t clauses_ = 0;
  std::vector<std::int32_t> words_;
};

}  // namespace amk
