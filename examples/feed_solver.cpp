#include <amk/encoders/weighted/encoder.hpp>

#include <cadical.hpp>

#include <cstdio>

int main() {
  const std::vector<amk::WeightedLit> coins{
      {2, amk::Lit(1)}, {5, amk::Lit(2)}, {10, amk::Lit(3)}, {20, amk::Lit(4)}};
  amk::VariablePool pool(4);
  amk::ClauseStore clauses;
  amk::WeightedEncoder encoder(amk::find_weighted_encoding("Bdd"));
  encoder.encode(amk::sum_exactly(27, coins), pool, clauses);

  CaDiCaL::Solver solver;
  for (const int word : clauses.words()) solver.add(word);
  if (solver.solve() != 10) return 1;
  for (const auto [value, coin] : coins) {
    if (solver.val(coin.dimacs()) > 0) std::printf("%d\n", static_cast<int>(value));
  }
}
