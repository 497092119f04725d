#pragma once

#include <amk/problems/model.hpp>

#include <cstdio>

namespace amk {

/// Writes the model as OPB, with variable 7 as `x7` and a guard as `x7 ==> CONSTRAINT`. Helpers
/// become ordinary variables. The caller checks the stream for errors.
void write_opb(std::FILE* file, const Model& model);

}  // namespace amk
