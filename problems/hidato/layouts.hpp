#pragma once

// The ways in which a grid is laid out, each brought to plain rows of words.

#include <amk/problems/hidato/spelling.hpp>

namespace amk::hidato {

/// The rows of a grid that is written as in a program, such as `grid = [[1, 0], [0, 4]]`. Nothing
/// if the text does not end as such a list does.
std::optional<std::vector<Line>> split_nested_list(std::string_view text);

/// If bars part the cells, as in box drawing, ASCII art or a Markdown table: removes the frame, the
/// comments and the lines between the rows, and returns true.
bool erase_drawing(std::vector<Line>& lines, const Spelling& spelling);

/// An empty field is a cell without a mark, or a spreadsheet's margin. This gives the first kind
/// the `empty_mark` and removes the second, so that no word or line is empty afterwards. Where the
/// file does not show which it is, it fails. If the grid `has_outline`, there is no margin.
void settle_empty_fields(std::vector<Line>& lines, const Spelling& spelling, bool has_outline);

}  // namespace amk::hidato
