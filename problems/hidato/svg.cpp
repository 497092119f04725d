#include <amk/problems/hidato/svg.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace amk::hidato {

std::string to_svg(const Grid& puzzle, const Grid& solution) {
  constexpr std::size_t side = 40;
  const std::size_t cells = solution.open_cells();
  std::string tiles;
  std::string numbers;
  std::vector<std::string> points(cells);
  for (std::size_t square = 0; square < solution.squares.size(); ++square) {
    if (solution.squares[square] == blocked) continue;
    const auto value = static_cast<std::size_t>(solution.squares[square]);
    const bool is_clue = puzzle.squares[square] != blank;
    const bool is_end = value == 1 || value == cells;
    const std::size_t x = square % solution.columns * side;
    const std::size_t y = square / solution.columns * side;
    tiles +=
        fmt::format("<rect x='{0}' y='{1}' width='{2}' height='{2}' fill='{3}'/>\n", x, y, side,
                    is_end    ? "#f0e442"
                    : is_clue ? "#e4e4e4"
                              : "#fff");
    numbers += fmt::format("<text x='{}' y='{}' dy='.35em'{}>{}</text>\n", x + side / 2,
                           y + side / 2, is_clue ? " font-weight='bold'" : "", value);
    points[value - 1] = fmt::format("{},{} ", x + side / 2, y + side / 2);
  }
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-1 -1 {0} {1}' width='{0}' height='{1}'>\n"
      "<title>A solved Hidato, with its path from 1 to {2}</title>\n"
      "<rect x='-1' y='-1' width='{0}' height='{1}' fill='#555'/>\n"
      "<g stroke='#aaa'>\n{3}</g>\n"
      "<polyline points='{4}' fill='none' stroke='#56b4e9' stroke-opacity='.6' stroke-width='6' "
      "stroke-linejoin='round' stroke-linecap='round'/>\n"
      "<g font-family='sans-serif' font-size='{5}' text-anchor='middle'>\n{6}</g>\n</svg>\n",
      solution.columns * side + 2, solution.rows * side + 2, cells, tiles, fmt::join(points, ""),
      cells < 1000 ? 15 : 11, numbers);
}

bool is_drawn_by_to_svg(std::string_view picture) {
  return picture.starts_with("<svg xmlns='http://www.w3.org/2000/svg' viewBox='-1 -1 ") &&
         picture.find(">\n<title>A solved Hidato, ") != std::string_view::npos &&
         picture.ends_with("</text>\n</g>\n</svg>\n");
}

}  // namespace amk::hidato
