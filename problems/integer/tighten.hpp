#pragma once

#include <amk/problems/integer/integer_model.hpp>

namespace amk {

/// The variables' domains without values that the rows plainly rule out, or none if that shows that
/// there is no solution. No solution is lost. It derives missing bounds where it can, reads no row
/// that is under a condition, and takes time in proportion to the model's size.
std::optional<std::vector<Domain>> tightened_domains(const IntegerModel& model);

/// Gives the model those domains; false if there are none. Throws an InputError that names a
/// variable if that leaves one without bounds.
bool tighten(IntegerModel& model);

/// Raises the bound on a schedule's cost for as long as tightening refutes a better one. That
/// brings in the load of each resource, which a solver would have to prove by counting.
void shave_objective(IntegerModel& model);

}  // namespace amk
