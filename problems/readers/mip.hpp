#pragma once

// A mixed-integer program as an LP or MPS file states it, in exact decimals. CoinUtils reads
// both formats, but it rounds to doubles, and ignores a direction given by OBJSENSE.

#include <amk/cnf/names.hpp>
#include <amk/problems/linear.hpp>
#include <amk/problems/name_table.hpp>
#include <amk/problems/readers/scanner.hpp>

#include <optional>

namespace amk {

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> keywords) {
  return std::ranges::any_of(keywords, [&](std::string_view one) { return same_name(word, one); });
}

/// `digits` times ten to the `exponent`. The digits end in no zero, so equal numbers compare equal.
struct MipNumber {
  std::int64_t digits = 0;
  int exponent = 0;
  /// Programs print the double 0.1 as 0.10000000000000001. That is read as 0.1, with this set.
  bool was_printed_double = false;

  /// Of all of `text`, which may also be `inf` or `infinity`. Throws a LimitError rather than
  /// round.
  static std::optional<MipNumber> parse(std::string_view text);

  MipNumber operator-() const { return {-digits, exponent, was_printed_double}; }
  friend bool operator==(MipNumber a, MipNumber b) {
    return a.digits == b.digits && a.exponent == b.exponent;
  }
};

/// None is no bound.
struct MipBounds {
  std::optional<MipNumber> lower = std::nullopt;
  std::optional<MipNumber> upper = std::nullopt;

  /// `relation` is at_most, at_least or equal. As in the formats, 1e20 or more stands for infinity.
  void set(Relation relation, MipNumber value);
};

struct Mip {
  struct Column {
    Position where;
    MipBounds bounds{MipNumber{}};
    bool is_integer = false;
    /// Within 0 and 1, besides its bounds.
    bool is_binary = false;
    /// Whether the file has replaced the lower bound of 0, and whether it has given any bound.
    bool has_own_lower = false;
    bool has_own_bounds = false;
  };

  struct Term {
    static constexpr std::size_t constant = ~std::size_t{0};

    MipNumber factor;
    std::size_t column = constant;
  };

  /// The row holds only where a binary column has this value.
  struct Indicator {
    std::size_t column;
    bool value;
  };

  struct Row {
    Position where;
    std::string label = {};
    /// A column may repeat.
    std::vector<Term> terms = {};
    MipBounds bounds = {};
    std::optional<Indicator> indicator = std::nullopt;
  };

  /// Adds the column if its name is new.
  std::size_t column(std::string_view name, Position where) {
    const std::size_t index = names.rank_of(name);
    if (index == columns.size()) columns.push_back({where});
    return index;
  }

  NameTable names;
  std::vector<Column> columns;
  std::vector<Row> rows;
  Row objective;
  bool maximize = false;
};

/// CPLEX's dialect, or lp_solve's.
Mip read_lp(Scanner& in);
/// With fixed or free columns.
Mip read_mps(Scanner& in);

/// The same program in whole numbers. A column within 0 and 1 becomes a Boolean, and a row of those
/// a plain row. `in` gives errors their file. Throws an InputError for a continuous column.
Model model_of(const Mip& mip, const Scanner& in, ObjectiveLine objective);

}  // namespace amk
