#include <amk/problems/hidato/layouts.hpp>
#include <amk/problems/readers/input_file.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

namespace amk::hidato {
namespace {

/// `7 7`, `7x7`, `7 x 7` or `7`.
std::optional<std::array<std::size_t, 2>> as_size(const Line& line) {
  if (line.words.size() > 3) return std::nullopt;
  std::string text;
  for (const Word& word : line.words) {
    if (word.text == "#") continue;
    const bool joined = text.empty() || text.back() == 'x' || word.text.front() == 'x';
    text += (joined ? "" : "x") + word.text;
  }
  const std::size_t cross = text.find('x');
  const auto rows = as_number(text.substr(0, cross));
  const auto columns = cross == std::string::npos ? rows : as_number(text.substr(cross + 1));
  if (!rows || !columns) return std::nullopt;
  return std::array{static_cast<std::size_t>(*rows), static_cast<std::size_t>(*columns)};
}

/// Whether these are three numbers or more that count up from 0 or 1.
bool counts_up(std::span<const std::string_view> words) {
  if (words.size() < 3) return false;
  int next = words.front() == "0" ? 0 : 1;
  return std::ranges::all_of(words,
                             [&](std::string_view word) { return as_number(word) == next++; });
}

class Parser {
 public:
  Parser(std::string_view text, const Spelling& spelling) : spelling_(spelling) {
    if (text.starts_with("\ufeff")) text.remove_prefix(first_letter(text).size());
    std::optional<std::vector<Line>> list = split_nested_list(text);
    lines_ = list ? std::move(*list) : split_into_words(text);
    // Markdown's fences.
    std::erase_if(lines_, [](const Line& line) { return line.words[0].text.starts_with("```"); });
    is_list_ = list.has_value();
    is_drawn_ = !is_list_ && erase_drawing(lines_, spelling_);
    settle_empty_fields(lines_, spelling_, is_list_ || is_drawn_);
  }

  Grid parse() {
    if (!is_list_ && !is_drawn_) drop_comments();
    if (lines_.empty()) fail_at({1, 1}, "there is no grid in the file");
    width_ = lines_.back().words.size();
    drop_titles();
    drop_size_line();
    require_no_labels();
    Grid grid{lines_.size(), lines_.front().words.size(), {}};
    for (const Line& line : lines_) read_row(line, grid);
    require_size_within_limit(grid.rows, grid.columns);
    require_clear_marks();
    if (grid.open_cells() == 0) fail_at(lines_.front(), "every cell is blocked");
    return grid;
  }

 private:
  bool is_row_after_first_cell(const Line& line, std::size_t width) const {
    return width > 1 && spelling_.count_later_cells(line) == width - 1;
  }

  void drop_comments() {
    const auto comments = std::ranges::stable_partition(
        lines_, [&](const Line& line) { return !spelling_.is_comment(line); });
    if (comments.begin() == lines_.begin()) return lines_.clear();
    const std::size_t width = std::prev(comments.begin())->words.size();
    // Some collections block a cell with #, and a row must not vanish for starting with one.
    for (const Line& line : comments) {
      const auto hashes = static_cast<std::size_t>(std::ranges::count_if(
          line.words, [](const Word& word) { return consists_of(word.text, "#"); }));
      const std::size_t cells = spelling_.count_cells(line);
      const bool fits = cells > 0 && cells + hashes == width && line.words.size() == width;
      if (fits && !as_size(line) && !spelling_.own_meaning("#")) {
        fail_at(line, "this may be a comment or a row; if # is a blocked cell, pass --blocked '#'");
      }
      if (!line.is_crowded() && is_row_after_first_cell(line, width) &&
          !spelling_.own_meaning("#")) {
        fail_at(line, "this may be a comment or a row; if it is a comment, remove it");
      }
    }
    lines_.erase(comments.begin(), comments.end());
  }

  /// A row with a slip in it is mostly cells, and is no title.
  bool is_title(const Line& line) const {
    const std::size_t words = line.words.size();
    const std::size_t cells = spelling_.count_cells(line);
    if (cells == words || as_size(line) || is_row_after_first_cell(line, width_)) return false;
    const auto is_prose = [&](const Word& word) { return spelling_.is_prose(word); };
    if (words != width_ && (cells == 0 || is_prose(line.first_word()))) return true;
    return 2 * cells < words && std::ranges::any_of(line.words, is_prose);
  }

  void drop_titles() {
    const auto first_row = std::find_if(lines_.begin(), lines_.end() - 1,
                                        [&](const Line& line) { return !is_title(line); });
    if (first_row != lines_.begin()) {
      const Line& title = first_row[-1];
      has_column_titles_ = title.fields > 1 && title.words.size() + 1 >= width_;
    }
    lines_.erase(lines_.begin(), first_row);
  }

  /// A spreadsheet fills a size line up with empty cells, and it then looks like a row.
  void require_no_padded_size() const {
    Line line = lines_.front();
    while (!line.words.empty() && line.words.back().text == empty_mark) line.words.pop_back();
    if (line.words.size() != 2 || width_ == 2 || lines_.front().words.size() != width_) return;
    const std::size_t rows = lines_.size() - 1;
    if (as_size(line) == std::array{rows, width_} || as_size(line) == std::array{width_, rows}) {
      refuse_size_or_row(line);
    }
  }

  [[noreturn]] void refuse_size_or_row(const Line& line) const {
    fail_at(line, fmt::format("this may be a size line or a row; if it is the size, remove it, "
                              "and if it is a row, put the line '{}x{}' above it",
                              lines_.size(), width_));
  }

  void drop_size_line() {
    const Line& line = lines_.front();
    if (is_list_ || (is_drawn_ && line.has_bars)) return;
    require_no_padded_size();
    const auto size = as_size(line);
    if (!size || lines_.size() == 1) return;
    const std::size_t rows = lines_.size() - 1;
    const bool fits = *size == std::array{rows, width_} || *size == std::array{width_, rows};
    if (spelling_.count_cells(line) == width_ && line.words.size() == width_) {
      if (!fits || width_ == 1) return;
      // As a row, `2 2` would repeat a clue.
      if (rows != width_) refuse_size_or_row(line);
    }
    const auto is_ragged = [&](const Line& row) { return row.words.size() != width_; };
    if (!fits && std::none_of(lines_.begin() + 1, lines_.end(), is_ragged)) {
      fail_at(line, fmt::format("this is too short for a row, and as a size it is wrong: the grid "
                                "below is {}x{}",
                                rows, width_));
    }
    if (line.words.size() != lines_[1].words.size() || fits) lines_.erase(lines_.begin());
  }

  /// Numbers that name the rows and columns would pass for clues.
  void require_no_labels() const {
    const Line& top = lines_.front();
    std::vector<std::string_view> across(top.words.size());
    std::vector<std::string_view> down(lines_.size());
    std::ranges::transform(top.words, across.begin(), &Word::text);
    std::ranges::transform(lines_, down.begin(), [](const Line& line) -> std::string_view {
      return line.words.front().text;
    });
    const bool are_both_numbered =
        counts_up(std::span(across).subspan(1)) && counts_up(std::span(down).subspan(1));
    if (are_both_numbered || (has_column_titles_ && counts_up(down))) {
      fail_at(top, "the first column seems to number the rows; remove the labels round the grid");
    }
  }

  void read_row(const Line& line, Grid& grid) const {
    if (is_drawn_ && !line.has_bars) fail_at(line, "this line is outside the drawn grid");
    for (const Word& word : line.words) {
      const auto content = spelling_.meaning(word.text);
      if (!content) {
        const bool is_ascii = std::ranges::all_of(word.text, [](char byte) { return byte > 0; });
        fail_at(
            word.where,
            fmt::format("unknown mark {}; a cell is a number, - (blank), * (blocked) or a "
                        "mark given to --blank or --blocked{}",
                        quoted_word(word.text), is_ascii ? "" : ", and the file must be UTF-8"));
      }
      grid.squares.push_back(*content);
    }
    const std::size_t cells = line.words.size();
    if (cells == grid.columns) return;
    Position ragged = line.words[std::min(cells - 1, grid.columns)].where;
    if (cells < grid.columns) ragged.column += line.words.back().text.size();
    fail_at(ragged,
            fmt::format("this row has {} cell{}, but the one on line {} has {}", cells,
                        cells == 1 ? "" : "s", lines_[0].words[0].where.line, grid.columns));
  }

  /// `.` or `0` is blank where it is the only mark for a cell without a number.
  void require_clear_marks() const {
    const Word* const doubtful = find_word([&](const std::string& word) {
      return is_ambiguous(word) && !spelling_.own_meaning(word);
    });
    if (!doubtful) return;
    const Word* const other = find_word([&](const std::string& word) {
      return word != doubtful->text && spelling_.meaning(word).value_or(1) <= blank;
    });
    if (!other) return;
    fail_at(doubtful->where,
            fmt::format("'{0:.20}' may be blank or blocked, as the file also has {1}; pass "
                        "--blank {0:.20} or --blocked {0:.20}",
                        doubtful->text, quoted_word(other->text)));
  }

  const Word* find_word(const std::function<bool(const std::string&)>& is_wanted) const {
    for (const Line& line : lines_) {
      const auto found = std::ranges::find_if(line.words, is_wanted, &Word::text);
      if (found != line.words.end()) return &*found;
    }
    return nullptr;
  }

  const Spelling& spelling_;
  std::vector<Line> lines_;
  /// Of the last row, which no title can be mistaken for.
  std::size_t width_ = 0;
  bool is_list_ = false;
  bool is_drawn_ = false;
  bool has_column_titles_ = false;
};

}  // namespace

Grid parse_puzzle(std::string_view text, const std::string& source, const Marks& marks) {
  if (text.size() > max_puzzle_bytes) {
    throw LimitError(fmt::format("{}: a puzzle may have {} bytes", source, max_puzzle_bytes));
  }
  const Spelling spelling(marks);
  try {
    return Parser(text, spelling).parse();
  } catch (const InputError& error) {
    throw InputError(source + ":" + error.what());
  } catch (const LimitError& error) {
    throw LimitError(source + ": " + error.what());
  }
}

Grid read_puzzle(const std::string& path, const Marks& marks) {
  InputFile file(path);
  return parse_puzzle(file.read_all(max_puzzle_bytes), file.name(), marks);
}

}  // namespace amk::hidato
