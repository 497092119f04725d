#pragma once

#include <amk/problems/hidato/words.hpp>

#include <optional>

namespace amk::hidato {

/// The rows of a grid that is written as in a program, such as `grid = [[1, 0], [0, 4]]`. Nothing
/// if the text does not end as such a list does.
std::optional<std::vector<Line>> split_nested_list(std::string_view text);

}  // namespace amk::hidato
