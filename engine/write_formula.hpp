#pragma once

#include <amk/engine/policy.hpp>

#include <cstdio>

namespace amk {

/// Streams the model as DIMACS, after comments that tell the encodings really used and the numbers
/// of named variables. Writes nothing if it refuses the model or its size.
void write_formula(std::FILE* file, const Model& model, const Policy& policy,
                   std::uint64_t max_literals = uncountable);

/// Native's formula: a script in SMT-LIB with each constraint as a sum. Variable 7 is `v7`.
void write_smt_lib(std::FILE* file, const Model& model);

}  // namespace amk
