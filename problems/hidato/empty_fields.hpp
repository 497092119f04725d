#pragma once

#include <amk/problems/hidato/spelling.hpp>

namespace amk::hidato {

/// An empty field is a cell without a mark, or a spreadsheet's margin. This gives the first kind
/// the `empty_mark` and removes the second, so that no word or line is empty afterwards. Where the
/// file does not show which it is, it fails. If the grid `has_outline`, there is no margin.
void settle_empty_fields(std::vector<Line>& lines, const Spelling& spelling, bool has_outline);

}  // namespace amk::hidato
