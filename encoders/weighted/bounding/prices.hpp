#pragma once

#include <amk/encoders/weighted/bounding/linear_program.hpp>

namespace amk::weighted {

/// Looks for the dual solution of "minimise row 0, subject to the other rows, with each variable
/// from 0 to 1", in at most `steps` passes over the matrix. Returns a multiplier for each row: 1
/// for row 0, positive for an upper bound and negative for a lower one.
std::vector<double> find_prices(const LinearProgram& program, std::size_t steps);

}  // namespace amk::weighted
