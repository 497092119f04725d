#pragma once

// What read_model.cpp takes from the formats' own files.

#include <amk/problems/readers/scanner.hpp>

namespace amk {

/// Reads DIMACS and its extensions KNF, CNF+ and WCNF, which takes the comparisons of CNF+ too. The
/// lines of the first three cannot be mistaken for one another, and real files mix up their
/// headers, so each is taken under any.
///
/// WCNF with no header and no `h` line looks like DIMACS that has lost its header, and is read only
/// if the file `is_named_wcnf`.
Model read_dimacs(Scanner& in, bool is_named_wcnf, bool all_soft);

/// Reads OPB and its extension WBO.
Model read_opb(Scanner& in, ObjectiveLine objective);
/// With no weight before it, `a-b` is likelier a difference than a name, and `min:` a keyword.
bool can_stand_bare(std::string_view word);

/// Whether a file's first line shows it to be of CPLEX's LP format, or of MPS.
bool starts_as_lp(std::string_view line);
bool starts_as_mps(std::string_view line);

}  // namespace amk
