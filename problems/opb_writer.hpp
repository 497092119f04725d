#pragma once

#include <amk/problems/model.hpp>

namespace amk {

/// The flat model as OPB, with variable 7 as `x7` and a guard as `x7 ==> CONSTRAINT`. Helpers
/// become ordinary variables. The variables' `names` go into comments, so that their numbers stay
/// and other tools can read the file.
std::string opb_text(const Model& stated, std::span<const std::string> names = {});

}  // namespace amk
