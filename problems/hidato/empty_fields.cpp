#include <amk/problems/hidato/layouts.hpp>

#include <algorithm>

namespace amk::hidato {
namespace {

/// From the first true flag to just past the last.
std::pair<std::size_t, std::size_t> span_of(const std::vector<bool>& flags) {
  return {std::find(flags.begin(), flags.end(), true) - flags.begin(),
          flags.rend() - std::find(flags.rbegin(), flags.rend(), true)};
}

/// The lines that are rows, and what they hold.
class Table {
 public:
  Table(std::vector<Line>& lines, const Spelling& spelling) : spelling_(spelling) {
    const auto last = std::find_if(lines.rbegin(), lines.rend(), [&](const Line& line) {
      return !spelling.is_comment(line) && (line.has_bars || !line.is_void());
    });
    fields_ = last == lines.rend() ? 1 : last->fields;
    bool has_started = false;
    for (Line& line : lines) {
      if (spelling.is_comment(line) && !may_be_row(line)) continue;
      if (!has_started && is_heading(line)) {
        rows_.clear();
        continue;
      }
      has_started |= !line.is_void();
      rows_.push_back(&line);
    }
    for (const Line* row : rows_) survey(*row);
  }

  void settle(bool has_outline) {
    if (!first_empty_) return;
    if (spelling_.own_meaning(empty_mark)) return mark_empty_cells();
    if (has_blank_mark_) return refuse_empty_cell(has_outline);
    if (!has_outline) {
      const bool is_filled = marks_ == count_used(used_rows_) * count_used(used_columns_);
      if (is_filled && highest_clue_ <= marks_ - blocked_) return;
      erase_margin();
    }
    mark_empty_cells();
  }

 private:
  static std::size_t count_used(const std::vector<bool>& flags) {
    return static_cast<std::size_t>(std::ranges::count(flags, true));
  }

  /// Errs towards a row, which then fails by its unknown mark.
  bool may_be_row(const Line& line) const {
    return fields_ > 1 && line.fields == fields_ &&
           (spelling_.count_later_cells(line) > 0 ||
            std::ranges::all_of(line.words, [](const Word& word) {
              return word.is_empty() || consists_of(word.text, "#");
            }));
  }

  bool is_heading(const Line& line) const {
    if (line.fields == 1 && fields_ > 1) return true;
    return spelling_.is_prose(line.first_word()) && !may_be_row(line);
  }

  void survey(const Line& row) {
    used_rows_.push_back(!row.is_void());
    used_columns_.resize(std::max(used_columns_.size(), row.words.size()));
    for (std::size_t index = 0; index < row.words.size(); ++index) {
      const Word& word = row.words[index];
      if (word.is_empty()) {
        if (!first_empty_) first_empty_ = word.where;
        continue;
      }
      used_columns_[index] = true;
      ++marks_;
      const int content = spelling_.meaning(word.text).value_or(1);
      has_blank_mark_ |= content == blank;
      blocked_ += content == blocked ? 1 : 0;
      highest_clue_ = std::max(highest_clue_, static_cast<std::size_t>(std::max(content, 0)));
    }
  }

  /// Beside marks for blank, an empty cell may as well lie outside an irregular shape.
  void refuse_empty_cell(bool has_outline) const {
    for (const Line* row : rows_) {
      std::size_t end = row->words.size();
      while (!has_outline && end > 0 && row->words[end - 1].is_empty()) --end;
      for (std::size_t index = 0; index < end; ++index) {
        if (!row->words[index].is_empty() || !(has_outline || used_columns_[index])) continue;
        fail_at(row->words[index].where,
                "an empty cell may be blank or blocked, as the file also has a mark for blank; "
                "pass --blank '' or --blocked ''");
      }
    }
  }

  /// A puzzle nearly always gives its last number, which then tells how many cells there are.
  void erase_margin() {
    const auto is_ragged = [&](const Line* row) { return row->words.size() != fields_; };
    if (std::ranges::any_of(rows_, is_ragged)) return;
    const auto [top, bottom] = span_of(used_rows_);
    const auto [left, right] = span_of(used_columns_);
    const std::size_t last = highest_clue_ + blocked_;
    const std::size_t with_margin = rows_.size() * fields_;
    const std::size_t without = (bottom - top) * (right - left);
    const std::size_t without_gaps = count_used(used_rows_) * count_used(used_columns_);
    if (last == with_margin || (without == with_margin && last != without_gaps)) return;
    if (last != without) {
      fail_at(*first_empty_,
              "a wholly empty row or column may be blank cells or spacing; remove it if it is "
              "spacing, or else pass --blank ''");
    }
    rows_ = std::vector(&rows_[top], rows_.data() + bottom);
    for (Line* row : rows_) {
      row->words = std::vector(&row->words[left], row->words.data() + right);
      row->fields = right - left;
    }
  }

  void mark_empty_cells() {
    for (Line* row : rows_) {
      if (row->is_crowded())
        fail_at(*row, "a field of this row holds several cells, and others none");
      for (Word& word : row->words) {
        if (word.is_empty()) word.text = empty_mark;
      }
    }
  }

  const Spelling& spelling_;
  /// Of the last row.
  std::size_t fields_;
  std::vector<Line*> rows_;

  std::vector<bool> used_rows_;
  std::vector<bool> used_columns_;
  std::optional<Position> first_empty_;
  std::size_t marks_ = 0;
  std::size_t blocked_ = 0;
  std::size_t highest_clue_ = 0;
  bool has_blank_mark_ = false;
};

}  // namespace

void settle_empty_fields(std::vector<Line>& lines, const Spelling& spelling, bool has_outline) {
  Table(lines, spelling).settle(has_outline);
  for (Line& line : lines) std::erase_if(line.words, std::mem_fn(&Word::is_empty));
  std::erase_if(lines, [](const Line& line) { return line.words.empty(); });
}

}  // namespace amk::hidato
