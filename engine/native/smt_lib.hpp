#pragma once

#include <amk/problems/model.hpp>

namespace amk {

// A model in SMT-LIB, with each constraint as a sum. It must be flat, or have integers. Variable 7
// is `v7`, the first integer `x0`, and beside integers the objective is `cost`.

/// The declarations and assertions.
std::string smt_assertions(const Model& model);
/// With the commands that ask for a solution.
std::string smt_script(const Model& model);

}  // namespace amk
