#include <amk/problems/readers/formats.hpp>
#include <amk/problems/readers/mip.hpp>

#include <fmt/format.h>

#include <utility>

namespace amk {
namespace {

using MpsFields = std::vector<std::string_view>;

constexpr std::string_view mps_blanks = " \t\v\f";

MpsFields split_at_blanks(std::string_view line) {
  MpsFields fields;
  for (std::size_t start = 0; (start = line.find_first_not_of(mps_blanks, start)) < line.size();) {
    fields.push_back(line.substr(start, line.find_first_of(mps_blanks, start) - start));
    start += fields.back().size();
  }
  return fields;
}

/// The fixed format's fields, in which a name may hold spaces. None if text stands between them.
/// `line` starts at `column`.
MpsFields split_at_columns(std::string_view line, std::size_t column) {
  constexpr std::pair<std::size_t, std::size_t> extents[]{{2, 3},   {5, 12},  {15, 22},
                                                          {25, 36}, {40, 47}, {50, 61}};
  MpsFields fields;
  const void* last = nullptr;
  for (const std::string_view word : split_at_blanks(line)) {
    const std::size_t first = column + static_cast<std::size_t>(word.data() - line.data());
    const auto* const extent = std::ranges::find_if(extents, [&](const auto& each) {
      return each.first <= first && first + word.size() - 1 <= each.second;
    });
    if (extent == std::end(extents)) return {};
    if (extent != last) fields.push_back(word);
    fields.back() = {fields.back().begin(), word.end()};
    last = extent;
  }
  return fields;
}

class MpsReader {
 public:
  explicit MpsReader(Scanner& in) : in_(in) {}

  Mip read() && {
    for (; in_.skip_space(); in_.skip_line()) {
      where_ = in_.position();
      if (in_.at("*SENSE:Maximize")) {
        in_.notify(where_, "notice: the objective is maximised, as this comment of PuLP's says");
        mip_.maximize = true;
      }
      if (in_.peek() != '*') read_line(in_.peek_line());
    }
    if (section_ != Section::end) in_.expected("ENDATA");
    finish_rows();
    finish_columns();
    return std::move(mip_);
  }

 private:
  enum class Section { start, sense, rows, columns, right_sides, ranges, bounds, end };

  struct StatedRow {
    /// None for a row of type N.
    std::optional<Relation> relation;
    std::optional<MipNumber> right_side = std::nullopt;
    std::optional<MipNumber> range = std::nullopt;
  };

  /// Why a line's fields are not what its section needs; nothing of them has then been taken.
  using Misfit = std::optional<std::string>;

  [[noreturn]] void fail(std::string_view cause) const { in_.fail(where_, cause); }

  static std::string unexpected(std::string_view what, std::string_view found) {
    return fmt::format("expected {}, but found {}", what, quoted_word(found));
  }

  std::optional<MipNumber> number_in(std::string_view field) const {
    return in_.blaming(where_, [&] { return MipNumber::parse(field); });
  }

  void read_line(std::string_view line) {
    if (line.size() >= max_word_bytes) {
      in_.fail_limit(where_, fmt::format("a line is longer than {} bytes", max_word_bytes - 1));
    }
    if (section_ == Section::end) in_.expected("nothing after ENDATA");
    const MpsFields fields = split_at_blanks(line);
    if (read_heading(fields)) return;
    const Misfit misfit = read_data(fields);
    if (!misfit) return;
    const MpsFields fixed = split_at_columns(line, where_.column);
    if (fixed.empty() || read_data(fixed)) fail(*misfit);
  }

  /// A set of right sides may be called RHS, so a heading is told by standing alone.
  bool read_heading(const MpsFields& fields) {
    constexpr std::pair<std::string_view, Section> headings[]{
        {"OBJSENSE", Section::sense},  {"ROWS", Section::rows},     {"COLUMNS", Section::columns},
        {"RHS", Section::right_sides}, {"RANGES", Section::ranges}, {"BOUNDS", Section::bounds},
        {"ENDATA", Section::end}};
    const std::string_view word = fields[0];
    if (section_ < Section::rows && same_name(word, "NAME")) return true;
    if (fields.size() > 2) return false;
    if (fields.size() == 2 && same_name(word, "OBJSENSE")) {
      read_sense(fields[1]);
      return true;
    }
    if (is_one_of(word, {"SOS", "QUADOBJ", "QMATRIX", "QSECTION", "QCMATRIX", "INDICATORS",
                         "OBJNAME", "LAZYCONS", "USERCUTS", "GENCONS", "PWLOBJ"})) {
      fail(fmt::format("amk takes no {} section", quoted_word(word)));
    }
    for (const auto& [heading, section] : headings) {
      if (fields.size() > 1 || !same_name(word, heading)) continue;
      section_ = section;
      set_name_.reset();
      return true;
    }
    return false;
  }

  Misfit read_data(const MpsFields& fields) {
    switch (section_) {
      case Section::start:
        return unexpected("NAME or ROWS", fields[0]);
      case Section::sense:
        read_sense(fields[0]);
        return std::nullopt;
      case Section::rows:
        return read_row(fields);
      case Section::bounds:
        return read_bound(fields);
      default:
        return read_marker(fields) ? std::nullopt : read_entries(fields);
    }
  }

  void read_sense(std::string_view word) {
    mip_.maximize = is_one_of(word, {"MAX", "MAXIMIZE"});
    if (!mip_.maximize && !is_one_of(word, {"MIN", "MINIMIZE"}))
      fail(unexpected("MAX or MIN", word));
  }

  Misfit read_row(const MpsFields& fields) {
    if (fields.size() != 2 || !is_one_of(fields[0], {"N", "L", "G", "E"})) {
      return unexpected("N, L, G or E and a row's name, or COLUMNS", in_.peek_line());
    }
    if (row_names_.rank_of(fields[1]) < stated_.size()) {
      fail(fmt::format("a second row is called {}", quoted_word(fields[1])));
    }
    StatedRow& row = stated_.emplace_back();
    if (same_name(fields[0], "L")) row.relation = Relation::at_most;
    if (same_name(fields[0], "G")) row.relation = Relation::at_least;
    if (same_name(fields[0], "E")) row.relation = Relation::equal;
    mip_.rows.push_back({where_, std::string(fields[1])});
    return std::nullopt;
  }

  bool read_marker(const MpsFields& fields) {
    if (fields.size() != 3 || !is_one_of(fields[1], {"'MARKER'", "MARKER"})) return false;
    if (!is_one_of(fields[2], {"'INTORG'", "INTORG", "'INTEND'", "INTEND"})) return false;
    is_marked_ = is_one_of(fields[2], {"'INTORG'", "INTORG"});
    return true;
  }

  /// A column or a set, whose name may be blank, and then pairs of a row and a number.
  Misfit read_entries(const MpsFields& fields) {
    const std::size_t first = section_ == Section::columns ? 1 : fields.size() % 2;
    if (fields.size() < 2 || (fields.size() - first) % 2 != 0) {
      return unexpected("a name, a row and a number, or a heading", in_.peek_line());
    }
    std::vector<std::pair<std::size_t, MipNumber>> entries;
    for (std::size_t index = first; index < fields.size(); index += 2) {
      const auto row = row_names_.find(fields[index]);
      if (!row) return unexpected("a row listed under ROWS", fields[index]);
      const std::optional<MipNumber> value = number_in(fields[index + 1]);
      if (!value) return unexpected("a number", fields[index + 1]);
      entries.emplace_back(*row, *value);
    }
    for (const auto& [row, value] : entries) add_entry(first == 1 ? fields[0] : "", row, value);
    return std::nullopt;
  }

  void add_entry(std::string_view name, std::size_t row, MipNumber value) {
    if (section_ == Section::columns) {
      const std::size_t column = mip_.column(name, where_);
      mip_.columns[column].is_integer |= is_marked_;
      return mip_.rows[row].terms.push_back({value, column});
    }
    require_one_set(name);
    auto& place = section_ == Section::ranges ? stated_[row].range : stated_[row].right_side;
    if (place)
      fail(fmt::format("row {} has its number already", quoted_word(mip_.rows[row].label)));
    place = value;
  }

  /// Programs differ on whether a second set adds to the first or is left out.
  void require_one_set(std::string_view name) {
    if (!set_name_) set_name_ = name;
    if (*set_name_ == name) return;
    fail(fmt::format("{} is a second set in this section, after {}; keep one", quoted_word(name),
                     quoted_word(*set_name_)));
  }

  Misfit read_bound(const MpsFields& fields) {
    const std::string_view type = fields[0];
    if (is_one_of(type, {"SC", "SI"})) fail("amk takes no semi-continuous variables");
    const bool needs_value = is_one_of(type, {"UP", "LO", "FX", "LI", "UI"});
    if ((!needs_value && !is_one_of(type, {"FR", "MI", "PL", "BV"})) ||
        fields.size() < (needs_value ? 3 : 2) || fields.size() > 4) {
      return unexpected("a bound such as UP BND x 9, or ENDATA", in_.peek_line());
    }
    // The set's name may be blank, and a value may stand where none is needed.
    const bool has_value = needs_value || fields.size() == 4;
    const std::size_t place = fields.size() - (has_value ? 2 : 1);
    const auto column = mip_.names.find(fields[place]);
    if (!column) return unexpected("a column listed under COLUMNS", fields[place]);
    const auto value = has_value ? number_in(fields.back()) : MipNumber{};
    if (!value) return unexpected("a number", fields.back());
    require_one_set(place == 2 ? fields[1] : "");
    set_bound(mip_.columns[*column], type, *value);
    return std::nullopt;
  }

  void set_bound(Mip::Column& column, std::string_view type, MipNumber value) {
    const bool is_upper = is_one_of(type, {"UP", "UI"});
    if (is_upper && value.digits < 0 && !column.has_own_lower) {
      in_.notify(where_,
                 "warning: a negative upper bound with no lower bound before it takes away the "
                 "lower bound of 0");
      column.bounds.lower.reset();
    }
    if (is_upper || same_name(type, "FX")) column.bounds.set(Relation::at_most, value);
    if (is_one_of(type, {"LO", "LI", "FX"})) column.bounds.set(Relation::at_least, value);
    if (is_one_of(type, {"FR", "MI"})) column.bounds.lower.reset();
    if (is_one_of(type, {"FR", "PL"})) column.bounds.upper.reset();
    column.is_integer |= is_one_of(type, {"LI", "UI"});
    column.is_binary |= same_name(type, "BV");
    column.has_own_lower |= !is_one_of(type, {"UP", "UI", "PL"});
    column.has_own_bounds = true;
  }

  /// The first row of type N is the objective, whose right side is its constant, negated. The other
  /// rows of that type say nothing.
  void finish_rows() {
    bool has_objective = false;
    std::vector<Mip::Row> rows;
    for (std::size_t index = 0; index < stated_.size(); ++index) {
      const auto& [relation, right_side, range] = stated_[index];
      Mip::Row& row = mip_.rows[index];
      if (right_side && (range || !relation)) row.terms.push_back({-*right_side});
      if (!relation) {
        if (!std::exchange(has_objective, true)) mip_.objective = std::move(row);
        continue;
      }
      row.bounds.set(*relation, range ? MipNumber{} : right_side.value_or(MipNumber{}));
      if (range) add_range(row.bounds, *relation, *range);
      rows.push_back(std::move(row));
    }
    mip_.rows = std::move(rows);
  }

  /// Its sign counts only for an equality, where it tells on which side the range lies.
  static void add_range(MipBounds& bounds, Relation relation, MipNumber range) {
    const MipNumber width = range.digits < 0 ? -range : range;
    const bool is_below =
        relation == Relation::equal ? range.digits < 0 : relation == Relation::at_most;
    is_below ? bounds.set(Relation::at_least, -width) : bounds.set(Relation::at_most, width);
  }

  void finish_columns() {
    bool has_warned = false;
    for (std::size_t index = 0; index < mip_.columns.size(); ++index) {
      Mip::Column& column = mip_.columns[index];
      if (!column.is_integer || column.has_own_bounds) continue;
      column.is_binary = true;
      if (std::exchange(has_warned, true)) continue;
      in_.notify(
          column.where,
          fmt::format("warning: {} and any other marked integer with no line under BOUNDS is "
                      "read as 0 or 1, as CPLEX and Gurobi read it",
                      quoted_word(mip_.names.names()[index])));
    }
  }

  Scanner& in_;
  Position where_;
  Section section_ = Section::start;
  Mip mip_;
  /// These run parallel to the rows.
  std::vector<StatedRow> stated_;
  NameTable row_names_;
  std::optional<std::string> set_name_;
  /// Between INTORG and INTEND.
  bool is_marked_ = false;
};

}  // namespace

bool starts_as_mps(std::string_view line) {
  const MpsFields fields = split_at_blanks(line);
  return !fields.empty() && line.find_first_of(";<=>") == std::string_view::npos &&
         (is_one_of(fields[0], {"NAME", "ROWS", "OBJSENSE"}) || line.starts_with("*SENSE:"));
}

Mip read_mps(Scanner& in) { return MpsReader(in).read(); }

}  // namespace amk
