// Product: Chen, "A new SAT encoding of the at-most-one constraint" (2010), applied again to the
// rows and to the columns. Arc-consistent; 2 sqrt(n)+O(n^(1/4)) variables and
// 2n+4 sqrt(n)+O(n^(1/4)) clauses. The inputs fill a grid; a variable marks a row or a column.

#include <amk/encoders/cardinality/scheme.hpp>

#include <algorithm>
#include <cmath>

namespace amk {
namespace {

/// Up to here, a grid would only add clauses.
constexpr int most_by_pairs = 6;

struct Grid {
  explicit Grid(int n)
      : columns(static_cast<int>(std::ceil(std::sqrt(n)))), rows((n + columns - 1) / columns) {}

  int columns;
  int rows;
};

Cost product_cost(int n) {
  if (n <= most_by_pairs) return Cost::prohibitions(binomial(n, 2), 2);
  const Grid grid(n);
  return Cost::variables(grid.rows + grid.columns) + Cost::implications(n, 2) * 2 +
         product_cost(grid.rows) + product_cost(grid.columns);
}

/// Turns a bound on the count of `x` into one on the count of its rows, or of its columns.
template <class Array>
Proof::Id explain_lines(Array x, int n, VarBlock lines, Grid grid, bool are_rows, Proof::Id bound,
                        Meanings& meanings) {
  std::vector<std::vector<Lit>> members(
      static_cast<std::size_t>(are_rows ? grid.rows : grid.columns));
  for (int i = 0; i < n; ++i)
    members[static_cast<std::size_t>(are_rows ? i / grid.columns : i % grid.columns)].push_back(
        x[i]);
  Proof::Sum sum(bound);
  for (int line = 0; const std::vector<Lit>& causes : members)
    sum.add(meanings.define_any(lines[line++], causes));
  return meanings.proof()->derive(sum);
}

/// `x` is the inputs or a run of new variables.
template <class Array>
void write_product(Array x, int n, Proof::Id bound, Builder& out) {
  if (n <= most_by_pairs) return forbid_pairs(x, n, out);
  const Grid grid(n);
  const VarBlock rows = out.fresh(grid.rows);
  const VarBlock columns = out.fresh(grid.columns);
  for (int row = 0; row < grid.rows; ++row) {
    const int start = row * grid.columns;
    const int length = std::min(grid.columns, n - start);
    Batch batch = out.batch(2 * length, 0);
    for (int column = 0; column < length; ++column) {
      const Lit input = x[start + column];
      batch.imply(input, rows[row]);
      batch.imply(input, columns[column]);
    }
  }
  const auto bound_on = [&](VarBlock lines, bool are_rows) {
    return out.meanings() ? explain_lines(x, n, lines, grid, are_rows, bound, *out.meanings()) : 0;
  };
  write_product(rows, grid.rows, bound_on(rows, true), out);
  write_product(columns, grid.columns, bound_on(columns, false), out);
}

class Product final : public Scheme {
  Cost cost(int n, int /*k*/) override { return product_cost(n); }
  void write(Lits x, int /*k*/, Builder& out) override {
    write_product(x, x.size(), out.meanings() ? out.meanings()->bound() : 0, out);
  }
};

}  // namespace

extern constexpr Encoding product_encoding{"Product", 1, true, "Chen 2010", make_scheme<Product>};

}  // namespace amk
