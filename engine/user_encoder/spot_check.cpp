#include <amk/engine/user_encoder/spot_check.hpp>
#include <amk/problems/random.hpp>
#include <amk/search/observed_solver.hpp>
#include <amk/solvers/solver_spec.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

constexpr int samples_of_a_shape = 8;

/// All inputs, with as many true as fit. Any further one would break the bound.
std::vector<Lit> fullest_assignment(const ProgramRun& run, Random& random) {
  std::vector<Lit> inputs;
  inputs.reserve(static_cast<std::size_t>(run.n));
  for (int number = 1; number <= run.n; ++number) inputs.emplace_back(number);
  random.shuffle(inputs);
  Weight room = run.k;
  for (Lit& input : inputs) {
    const auto index = static_cast<std::size_t>(input.dimacs() - 1);
    const Weight weight = run.weights.empty() ? 1 : run.weights[index];
    if (weight <= room) {
      room -= weight;
    } else {
      input = ~input;
    }
  }
  return inputs;
}

/// What the clauses get wrong, or null.
const char* fault_of(const ProgramRun& run, const ClauseStencil& stencil, const Context& context) {
  ClauseStore clauses;
  clauses.add_clauses(stencil.words);
  ObservedSolver session(context, SolverSpec().make(), run.n);
  session.load(clauses, run.n + stencil.aux_vars);
  Random random(1);
  for (int sample = 0; sample < samples_of_a_shape; ++sample) {
    std::vector<Lit> inputs = fullest_assignment(run, random);
    if (session.solve(std::nullopt, inputs) == Answer::unsat) {
      return "forbid an assignment that keeps the bound";
    }
    const auto left_out = std::ranges::find_if(inputs, [](Lit lit) { return lit.dimacs() < 0; });
    if (left_out == inputs.end()) break;
    *left_out = ~*left_out;
    if (session.solve(std::nullopt, inputs) == Answer::sat) {
      return "allow an assignment that breaks the bound";
    }
  }
  return nullptr;
}

}  // namespace

void spot_check(const EncoderProgram& program, const Context& context) {
  for (const auto& [run, stencil] : program.stencils()) {
    if (context.out_of_time()) return;
    if (const char* const fault = fault_of(run, stencil, context)) {
      throw WrongAnswer(fmt::format("{} is wrong: its clauses {}", program.name_of(run), fault));
    }
  }
}

}  // namespace amk
