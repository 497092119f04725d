#pragma once

#include <amk/solvers/solver.hpp>

#include <algorithm>
#include <memory>
#include <string_view>
#include <vector>

namespace amk {

struct SolverLibrary {
  std::string_view name;
  std::string (*version)();
  /// What is set unless the user says otherwise, for the record.
  SolverOptions (*defaults)();
  /// Throws InputError for an option that the library would ignore or alter.
  std::unique_ptr<Solver> (*make)(const SolverOptions&);
  /// Null unless the library can reason on constraints as they are.
  std::unique_ptr<Solver> (*make_native)(const SolverOptions&) = nullptr;
  /// The option that make_native sets.
  const char* native_option = nullptr;
  bool speaks_smt = false;
  /// Null unless the library has an optimiser of its own.
  std::unique_ptr<Solver> (*make_optimizer)() = nullptr;
  /// If given, options under which it searches in another way for each number from 1.
  SolverOptions (*variation)(int number) = nullptr;
};

/// The table of linked solvers. The first is the default.
std::span<const SolverLibrary> solver_libraries();

/// `one` makes the promise of Solver::expect_one_formula().
enum class Formulas { one, many };

/// A solver as a user names it: `cadical`, `cadical+factor=1`, or a DIMACS program with its
/// arguments, such as `minisat` or `./kissat+--sat`.
class SolverSpec {
 public:
  /// Throws InputError for an unknown solver or a bad option.
  explicit SolverSpec(std::string_view text = solver_libraries().front().name);

  /// The spelling in benchmark names.
  const std::string& label() const { return label_; }
  /// The program's file; empty for a linked solver.
  std::string program() const { return library_ ? "" : command_.front(); }
  bool offers_native() const;
  bool offers_optimizer() const { return library_ && library_->make_optimizer && options_.empty(); }
  /// Whether it keeps what it has learned between calls, and gives cores.
  bool is_incremental() const { return library_ != nullptr; }
  bool speaks_smt() const { return library_ && library_->speaks_smt; }
  const SolverOptions& options() const { return options_; }

  /// The same solver, set to search in another way for each number from 1, if it can be.
  SolverSpec varied(int number) const;

  std::string version() const;
  /// All options that amk sets, as text.
  std::string settings() const;
  std::unique_ptr<Solver> make(Formulas formulas = Formulas::many) const;
  /// Throws InputError unless offers_native().
  std::unique_ptr<Solver> make_native(Formulas formulas = Formulas::many) const;
  /// The same for its own optimiser.
  std::unique_ptr<Solver> make_optimizer() const;

 private:
  const SolverLibrary* library_ = nullptr;
  SolverOptions options_;
  std::vector<std::string> command_;
  std::string label_;
};

/// Each with its default options.
std::vector<SolverSpec> linked_solvers();

/// The first linked solver whose entry has that member set.
template <class Member>
SolverSpec first_solver_with(Member SolverLibrary::* ability) {
  const auto is_able = [&](const SolverLibrary& library) { return bool(library.*ability); };
  return SolverSpec(std::ranges::find_if(solver_libraries(), is_able)->name);
}

/// Pays the linked solvers' first-use costs in this process, before workers are forked from it.
void warm_up_solvers();

}  // namespace amk
