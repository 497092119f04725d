#include <amk/cnf/names.hpp>
#include <amk/solvers/program_solver.hpp>
#include <amk/solvers/solver_spec.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <filesystem>
#include <ranges>

namespace amk {
namespace {

std::vector<std::string> split_at_plus(std::string_view text) {
  std::vector<std::string> parts;
  for (const auto part : std::views::split(text, '+')) parts.emplace_back(part.begin(), part.end());
  return parts;
}

SolverOptions parse_options(std::span<const std::string> parts) {
  SolverOptions options;
  for (const std::string& part : parts) {
    const std::size_t equals = part.find('=');
    if (equals == std::string::npos) {
      throw InputError(fmt::format("solver option '{}' must read NAME=VALUE", part));
    }
    options[part.substr(0, equals)] = part.substr(equals + 1);
  }
  return options;
}

std::string join_options(const SolverOptions& options, std::string_view before_each) {
  std::string text;
  for (const auto& [name, value] : options)
    text += fmt::format("{}{}={}", before_each, name, value);
  return text;
}

std::unique_ptr<Solver> ready_for(Formulas formulas, std::unique_ptr<Solver> solver) {
  if (formulas == Formulas::one) solver->expect_one_formula();
  return solver;
}

}  // namespace

// Each is defined in the file of its name.
extern const SolverLibrary cadical_library, z3_library;

std::span<const SolverLibrary> solver_libraries() {
  static const std::array table{cadical_library, z3_library};
  return table;
}

SolverSpec::SolverSpec(std::string_view text) {
  const std::vector<std::string> parts = split_at_plus(text);
  const std::string name = parts.empty() ? "" : parts.front();
  for (const SolverLibrary& library : solver_libraries()) {
    if (same_name(library.name, name)) library_ = &library;
  }
  if (library_) {
    options_ = parse_options(std::span(parts).subspan(1));
    label_ = std::string(library_->name) + join_options(options_, "+");
    if (!options_.empty()) make();  // refuses bad options before any work is done
    return;
  }
  const std::optional<std::filesystem::path> program = find_program(name);
  if (!program) {
    throw InputError(fmt::format("unknown solver '{}'; choose from {}, or name a DIMACS program",
                                 name, list_names(solver_libraries())));
  }
  command_ = parts;
  command_.front() = *program;
  // A path stays whole, so that ./cadical is not taken for the library, nor one build for another.
  label_ = text;
}

SolverSpec SolverSpec::varied(int number) const {
  if (!library_ || !library_->variation) return *this;
  SolverOptions all = options_;
  all.merge(library_->variation(number));
  return SolverSpec(std::string(library_->name) + join_options(all, "+"));
}

std::string SolverSpec::version() const {
  return library_ ? library_->version() : program_fingerprint(command_.front());
}

std::string SolverSpec::settings() const {
  if (!library_) return fmt::format("{}", fmt::join(command_.begin() + 1, command_.end(), " "));
  SolverOptions all = options_;
  all.merge(library_->defaults());
  return join_options(all, " ").erase(0, 1);
}

std::unique_ptr<Solver> SolverSpec::make(Formulas formulas) const {
  return ready_for(formulas, library_ ? library_->make(options_) : make_program_solver(command_));
}

bool SolverSpec::offers_native() const {
  return library_ && library_->make_native && !options_.contains(library_->native_option);
}

std::unique_ptr<Solver> SolverSpec::make_native(Formulas formulas) const {
  if (offers_native()) return ready_for(formulas, library_->make_native(options_));
  if (library_ && library_->make_native) {
    throw InputError(fmt::format("Native sets the option {} itself", library_->native_option));
  }
  throw InputError("Native needs a solver that takes constraints as they are: add --solver " +
                   first_solver_with(&SolverLibrary::make_native).label());
}

std::unique_ptr<Solver> SolverSpec::make_optimizer() const {
  if (offers_optimizer()) return library_->make_optimizer();
  throw InputError("Native needs a solver's own optimiser, with no options: use --solver " +
                   first_solver_with(&SolverLibrary::make_optimizer).label());
}

std::vector<SolverSpec> linked_solvers() {
  std::vector<SolverSpec> solvers;
  for (const SolverLibrary& library : solver_libraries()) solvers.emplace_back(library.name);
  return solvers;
}

void warm_up_solvers() {
  ClauseStore clauses;
  clauses.add(Var(1), Var(2));
  clauses.add(~Var(1), ~Var(2));
  for (const SolverLibrary& library : solver_libraries()) {
    // Z3 is slow until its third context. No time limit is set: it would start a thread.
    for (int round = 0; round < 3; ++round) {
      const std::unique_ptr<Solver> solver = library.make({});
      solver->load(clauses, 2);
      solver->solve({});
    }
  }
}

}  // namespace amk
