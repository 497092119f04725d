#pragma once

#include <amk/problems/hidato/spelling.hpp>

namespace amk::hidato {

/// If bars part the cells, as in box drawing, ASCII art or a Markdown table: removes the frame, the
/// comments and the lines between the rows, and returns true.
bool erase_drawing(std::vector<Line>& lines, const Spelling& spelling);

}  // namespace amk::hidato
