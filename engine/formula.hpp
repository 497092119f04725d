#pragma once

#include <amk/engine/policy.hpp>
#include <amk/search/context.hpp>

#include <cstdio>

namespace amk {

/// Clauses with exactly a model's solutions. Its variables keep their numbers, and new ones follow.
struct Formula {
  ClauseStore clauses;
  int variables = 0;
};

/// The objective is left aside, but for a bound on it. Throws InputError if the policy has no
/// formula for this model, and LimitError if it is past the context's limit.
Formula build_formula(const Model& model, const Policy& policy, const Context& context = {});

/// Streams the same as DIMACS, after comments that tell the facts, the plan and the numbers of
/// named variables. Writes nothing if it refuses the model or its size. Under Native it writes
/// SMT-LIB.
void write_formula(std::FILE* file, const Model& model, const Policy& policy,
                   std::uint64_t max_literals = uncountable, Certificate* certificate = nullptr);

}  // namespace amk
