#pragma once

// What the subcommands of `amk hidato` share.

#include <amk/engine/hidato/policy.hpp>
#include <amk/engine/jobs/record.hpp>
#include <amk/problems/hidato/reader.hpp>
#include <amk/support/arguments.hpp>

namespace amk::hidato {

struct PuzzleArguments {
  Marks marks;
  const Encoding* encoding = &encodings().front();
  std::optional<SolverSpec> solver;
  const amk::Encoding* at_most_one = nullptr;
  bool unpruned = false;
  bool unguided = false;
  Limits limits;

  /// How to read a puzzle and state it.
  void declare_encoding(Command& command);
  /// How to solve it.
  void declare_solving(Command& command);
  /// Throws InputError if the arguments do not go together.
  Policy policy() const;
};

void add_solve_command(Command& hidato);
void add_count_command(Command& hidato);
void add_encode_command(Command& hidato);
void add_generate_command(Command& hidato);

}  // namespace amk::hidato
