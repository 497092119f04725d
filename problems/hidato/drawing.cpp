// A *rule* is a drawn line that runs between rows, or above or below them.

#include <amk/problems/hidato/layouts.hpp>

#include <algorithm>
#include <set>

namespace amk::hidato {
namespace {

/// Unicode's block for box drawing.
bool is_box_letter(std::string_view letter) {
  return letter.starts_with("\xE2\x94") || letter.starts_with("\xE2\x95");
}

bool is_stroke(const Word& word) {
  for (std::string_view rest = word.text; !rest.empty();) {
    const std::string_view letter = first_letter(rest);
    if (!consists_of(letter, "-=+:_.'") && !is_box_letter(letter)) return false;
    rest.remove_prefix(letter.size());
  }
  return true;
}

/// Short strokes, such as `-` and `..`, may be cells.
bool is_rule(const Line& line) {
  return std::ranges::all_of(line.words, is_stroke) &&
         std::ranges::any_of(line.words, [](const Word& word) {
           return word.text.size() > 2 || word.text.find_first_of("=+:") != std::string::npos;
         });
}

bool is_box_rule(const Line& line) {
  return is_rule(line) && std::ranges::any_of(line.words, [](const Word& word) {
           return word.text.find('+') != std::string::npos || is_box_letter(word.text);
         });
}

bool starts_with_bar(const Line& line) { return line.words.front().text.empty(); }
bool ends_with_bar(const Line& line) { return line.words.back().text.empty(); }

/// Whether the rule shows, as `--|--` or `--+--` does, that there is no bar left of the first cell.
bool is_open_rule(const Line& line) {
  const std::string& start = line.words.front().text;
  const bool has_joint = line.has_bars || start.find('+') != std::string::npos ||
                         start.find("\u253c") != std::string::npos;
  return is_rule(line) && has_joint &&
         (start.starts_with('-') || start.starts_with(':') || start.starts_with("\u2500"));
}

/// The steps of erase_drawing().
struct Drawing {
  std::vector<Line>& lines;
  const Spelling& spelling;

  bool is_row(const Line& line) const {
    const auto is_prose = [&](const Word& word) { return spelling.is_prose(word); };
    return line.has_bars && !is_rule(line) && std::ranges::none_of(line.words, is_prose);
  }

  /// Rows of an outline that bends could have as many cells each, and yet not be in line.
  void require_rectangle() const {
    if (std::ranges::none_of(lines, is_box_rule)) return;
    std::set<std::size_t> left_edges;
    for (const Line& line : lines) {
      if (is_row(line) && starts_with_bar(line)) left_edges.insert(line.words.front().where.column);
      const bool has_gap = is_box_rule(line) && line.is_crowded();
      if (has_gap || left_edges.size() > 1) {
        fail_at(line, "the drawing is no full rectangle; draw every cell, with * if it is blocked");
      }
    }
  }

  void erase_sides() {
    if (std::ranges::any_of(lines, is_open_rule)) return;
    const auto all_rows = [&](auto holds) {
      return std::ranges::all_of(lines, [&](const Line& x) { return !is_row(x) || holds(x); });
    };
    const bool has_left = all_rows(starts_with_bar);
    if (has_left != all_rows(ends_with_bar)) {
      const auto odd = std::ranges::find_if(lines, [&](const Line& line) {
        return is_row(line) && starts_with_bar(line) != ends_with_bar(line);
      });
      fail_at(*odd, "this row has a bar at one end only; put one at both ends of every row");
    }
    for (Line& line : lines) {
      if (!has_left || !starts_with_bar(line) || !ends_with_bar(line) || line.fields < 3) continue;
      line.words.pop_back();
      line.words.erase(line.words.begin());
      line.fields -= 2;
    }
  }

  /// `|-|-|` is a rule or a row of blanks. The way the other rows spell a blank may tell.
  void settle_dashed_lines() {
    const auto is_dashed = [&](const Line& line) {
      return is_row(line) && std::ranges::all_of(line.words, [](const Word& word) {
               return consists_of(word.text, "-");
             });
    };
    std::set<std::string> marks;
    for (const Line& line : lines) {
      if (!is_row(line) || is_dashed(line)) continue;
      for (const Word& word : line.words) {
        if (word.text.empty() || spelling.meaning(word.text) == blank) marks.insert(word.text);
      }
    }
    const bool has_rule = std::ranges::any_of(lines, is_rule);
    std::size_t place = 0;
    for (Line& line : lines) {
      place += line.has_bars ? 1 : 0;
      if (!is_dashed(line) || line.is_crowded()) continue;
      const bool may_end_header = place == 2 && !has_rule;
      if (!marks.empty() && !marks.contains(line.words.front().text)) {
        line.words.front().text = "---";
      } else if (may_end_header || (marks.empty() && line.words.front().text != "-")) {
        fail_at(line,
                "this may be a row or a line between rows; write _ for a blank cell, and "
                "--- for a line");
      }
    }
  }

  /// Markdown wants a header, so people put an empty one above a grid.
  void require_clear_header() const {
    const auto first = std::ranges::find_if(lines, &Line::has_bars);
    const auto is_barred_rule = [](const Line& line) { return line.has_bars && is_rule(line); };
    if (std::ranges::count_if(lines, is_barred_rule) != 1 ||
        std::ranges::any_of(lines, is_box_rule))
      return;
    if (first->is_void() && is_rule(first[1]) && !spelling.own_meaning(empty_mark)) {
      fail_at(*first,
              "this may be an empty header or a row of blank cells; if it is a header, "
              "remove it, and if it is a row, pass --blank ''");
    }
  }

  /// Where rules part all rows and each row is several lines tall, keeps the line with the marks.
  void flatten_tall_cells() {
    std::vector<std::vector<Line*>> bands(1);
    for (Line& line : lines) {
      if (is_rule(line)) bands.emplace_back();
      if (!is_rule(line) && line.has_bars) bands.back().push_back(&line);
    }
    std::erase_if(bands, [](const auto& band) { return band.empty(); });
    const auto is_one_row = [&](const std::vector<Line*>& band) {
      return band.size() == bands.front().size() &&
             std::ranges::count_if(band, std::not_fn(&Line::is_void)) <= 1;
    };
    if (bands.size() < 2 || !std::ranges::all_of(bands, is_one_row)) return;
    for (auto& band : bands) {
      std::ranges::stable_partition(band, std::not_fn(&Line::is_void));
      for (std::size_t index = 1; index < band.size(); ++index) band[index]->words.clear();
    }
    std::erase_if(lines, [](const Line& line) { return line.words.empty(); });
  }

  /// `||` in the same place of every row is a thick line, or a column of blanks in a tight table.
  void require_no_double_bar() const {
    std::vector<const Line*> rows;
    for (const Line& line : lines) {
      if (line.has_bars) rows.push_back(&line);
    }
    if (rows.empty() || spelling.own_meaning(empty_mark)) return;
    const Line& last = *rows.back();
    for (std::size_t index = 0; index < last.words.size(); ++index) {
      const auto is_doubled = [&](const Line* row) {
        return index < row->words.size() && row->words[index].is_double_bar;
      };
      if (!std::ranges::all_of(rows, is_doubled)) continue;
      fail_at(last.words[index].where,
              "|| may be a thick line or an empty cell; write | for a line, or pass --blank ''");
    }
  }
};

}  // namespace

bool erase_drawing(std::vector<Line>& lines, const Spelling& spelling) {
  const auto is_comment = [&](const Line& line) {
    // With no frame, a row may start with # for a blocked cell.
    return spelling.is_comment(line) && (!line.has_bars || line.is_crowded());
  };
  const auto last_row = std::find_if(lines.rbegin(), lines.rend(), [&](const Line& line) {
    return !is_comment(line) && !is_rule(line);
  });
  if (last_row == lines.rend() || !last_row->has_bars) return false;
  std::erase_if(lines, is_comment);
  Drawing drawing{lines, spelling};
  drawing.require_rectangle();
  drawing.erase_sides();
  drawing.settle_dashed_lines();
  drawing.require_clear_header();
  drawing.flatten_tall_cells();
  std::erase_if(lines, is_rule);
  drawing.require_no_double_bar();
  return true;
}

}  // namespace amk::hidato
