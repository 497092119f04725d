#pragma once

#include <amk/problems/hidato/grid.hpp>

namespace amk::hidato {

/// A picture of the solved grid, with the path drawn and the puzzle's clues in bold.
std::string to_svg(const Grid& puzzle, const Grid& solution);

/// False for any other picture, and for one that a drawing program has saved again.
bool is_drawn_by_to_svg(std::string_view picture);

}  // namespace amk::hidato
