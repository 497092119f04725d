#pragma once

#include <amk/problems/readers/scanner.hpp>

namespace amk {

/// Reads OPB and its extension WBO.
Model read_opb(Scanner& in, ObjectiveLine objective);

}  // namespace amk
