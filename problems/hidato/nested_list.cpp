#include <amk/problems/hidato/layouts.hpp>

#include <algorithm>
#include <array>

namespace amk::hidato {
namespace {

/// The text's lines, less their comments and Markdown's fences, and with single quotes as double.
std::vector<std::string> code_lines(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    std::string line(take_line(text));
    std::ranges::replace(line, '\'', '"');
    // A # that starts no comment may be a cell.
    std::size_t comment = std::min({line.find("//"), line.find("# "), line.find("```")});
    const std::size_t start = line.find_first_not_of(" \t");
    if (start != std::string::npos && line[start] == '#') comment = start;
    lines.push_back(line.substr(0, comment));
  }
  return lines;
}

/// Takes each innermost pair of brackets as a row. A semicolon ends one too, as in MATLAB.
class ListSplitter {
 public:
  explicit ListSplitter(std::string_view brackets) : open_(brackets[0]), close_(brackets[1]) {}

  std::vector<Line> split(const std::vector<std::string>& lines) {
    for (const std::string& line : lines) {
      at_ = {at_.line + 1, 1};
      for (std::string_view rest = line; !rest.empty(); ++at_.column) {
        take(first_letter(rest));
        rest.remove_prefix(first_letter(rest).size());
      }
      end_field(false);
    }
    if (depth_ > 0) fail_at(at_, "the file ends before the list is closed");
    const auto is_narrow = [](const Line& row) { return row.words.size() < 2; };
    if (rows_.empty() || (rows_.size() == 1 && !is_nested_) ||
        std::ranges::all_of(rows_, is_narrow)) {
      fail_at({at_.line, 1}, "the list does not show the rows; write each in brackets of its own");
    }
    return std::move(rows_);
  }

 private:
  void take(std::string_view letter) {
    if (letter[0] == open_) {
      end_field(false);
      if (row_) require_nothing_stray(*row_);
      is_nested_ |= ++depth_ > 1;
      row_ = Line();
    } else if (letter[0] == close_) {
      if (depth_-- == 0) fail_at(at_, "this bracket closes no list");
      end_row();
    } else if (letter == ";" && row_) {
      end_row();
      row_ = Line();
    } else if (letter == ",") {
      end_field(true);
    } else {
      if (field_.empty()) field_at_ = at_;
      field_ += letter;
    }
  }

  /// Only the rows may hold cells. A name before the list, or `dtype=int` after it, is no cell.
  void require_nothing_stray(const Line& between) const {
    for (const Word& word : between.words) {
      if (depth_ > 0 || (!rows_.empty() && consists_of(word.text, "0123456789-*"))) {
        fail_at(word.where, quoted_word(word.text) + " is in no row of the list");
      }
    }
  }

  void end_field(bool at_comma) {
    Line field = split_line(field_, field_at_);
    std::erase_if(field.words, std::mem_fn(&Word::is_empty));
    const bool is_quoted = field_.find('"') != std::string::npos;
    field_.clear();
    if (!row_) return require_nothing_stray(field);
    if (field.words.empty() && (is_quoted || (at_comma && is_after_comma_))) {
      field.words.push_back({"", at_});
    }
    row_->words.insert(row_->words.end(), field.words.begin(), field.words.end());
    is_after_comma_ = at_comma || (field.words.empty() && (is_after_comma_ || row_->words.empty()));
  }

  void end_row() {
    end_field(false);
    if (row_ && !row_->words.empty()) {
      row_->fields = row_->words.size();
      rows_.push_back(std::move(*row_));
    }
    row_.reset();
    is_after_comma_ = true;
  }

  char open_;
  char close_;
  Position at_;
  std::size_t depth_ = 0;
  bool is_nested_ = false;

  std::vector<Line> rows_;
  /// What has come since the last opening bracket, until a closing one.
  std::optional<Line> row_;
  std::string field_;
  Position field_at_;
  /// Also at a row's start. A comma that comes now leaves an empty cell.
  bool is_after_comma_ = true;
};

}  // namespace

std::optional<std::vector<Line>> split_nested_list(std::string_view text) {
  std::vector<std::string> lines = code_lines(text);
  while (!lines.empty() && split_line(lines.back(), {}).is_void()) lines.pop_back();
  if (lines.empty() || lines.back().find_first_of("]})") == std::string::npos) return std::nullopt;
  // The other kinds may stand round the list, as in `int grid[3][4] = {` or `array([`.
  constexpr std::array<std::string_view, 3> kinds{"[]", "{}", "()"};
  const auto count = [&](std::string_view kind) { return std::ranges::count(text, kind[0]); };
  return ListSplitter(std::ranges::max(kinds, {}, count)).split(lines);
}

}  // namespace amk::hidato
