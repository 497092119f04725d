#pragma once

#include <amk/engine/policy.hpp>
#include <amk/search/context.hpp>

namespace amk {

using OnSolution = std::function<void(const Assignment&)>;

/// Tells up to `most` checked solutions, the best first if the model optimises. Any two differ in
/// what the model shows, and each is the best of those that agree with it there. Returns `sat`
/// after `most`, `unsat` if there are no more, and `unknown` at the time limit.
Answer enumerate(const Model& model, std::int64_t most, const Policy& policy,
                 const SolverSpec& solver, const Context& context, const OnSolution& tell);

}  // namespace amk
