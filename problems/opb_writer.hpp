#pragma once

#include <amk/problems/model.hpp>

namespace amk {

/// The flat model as OPB, with variable 7 as `x7` and a guard as `x7 ==> CONSTRAINT`. Helpers
/// become ordinary variables.
std::string opb_text(const Model& stated);

}  // namespace amk
