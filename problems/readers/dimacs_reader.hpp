#pragma once

#include <amk/problems/readers/scanner.hpp>

namespace amk {

/// Reads DIMACS and its extensions KNF, CNF+ and WCNF, which takes the comparisons of CNF+ too. The
/// lines of the first three cannot be mistaken for one another, and real files mix up their
/// headers, so each is taken under any.
///
/// WCNF with no header and no `h` line looks like DIMACS that has lost its header, and is read only
/// if the file `is_named_wcnf`.
Model read_dimacs(Scanner& in, bool is_named_wcnf, bool all_soft);

}  // namespace amk
