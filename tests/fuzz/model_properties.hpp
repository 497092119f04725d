#pragma once

#include <tests/problems/readers/reading.hpp>
#include <tests/problems/readers/solutions.hpp>

#include <cstdio>
#include <cstdlib>
#include <set>

namespace amk::test {

inline void require(bool holds, const char* property) {
  if (holds) return;
  std::fprintf(stderr, "broken: %s\n", property);
  std::abort();
}

inline void check_numbers(const Model& model) {
  const auto check = [&](int dimacs) {
    require(std::abs(dimacs) <= model.variables, "every literal is one of the model's");
  };
  const auto check_terms = [&](std::span<const WeightedLit> terms) {
    __int128 total = 0;
    for (const auto [weight, literal] : terms) {
      check(literal.dimacs());
      total += weight < 0 ? -__int128{weight} : weight;
    }
    require(total <= max_weight_sum, "weights are within the limit");
  };
  std::ranges::for_each(model.clauses.words(), check);
  for (const Constraint constraint : model.constraints) {
    std::ranges::for_each(constraint.literals, check, &Lit::dimacs);
    if (constraint.guard) check(constraint.guard->dimacs());
  }
  for (const WeightedConstraint constraint : model.weighted) {
    check_terms(constraint.terms);
    if (constraint.guard) check(constraint.guard->dimacs());
  }
  if (model.objective) check_terms(model.objective->terms);
  if (model.shown) std::ranges::for_each(*model.shown, check, &Var::number);
}

/// The sanitizer reports a cost that overflows.
inline void check_objective(const Model& stated, const Model& model) {
  if (!model.objective) return;
  std::set<Var> seen;
  Weight total = 0;
  for (const auto [weight, literal] : model.objective->terms) {
    require(weight > 0 && seen.insert(literal.var()).second, "the objective is in normal form");
    total += weight;
  }
  require(penalty_of(model, Assignment(model.variables)) <= total,
          "a penalty is part of the total");
  check_numbers(flattened(with_bound(stated, model.objective->cost(total / 2))));
  check_numbers(flattened(with_bound(stated, model.objective->cost(total))));
}

/// What holds for any text at all, besides that the reader does not crash.
inline void check_reading(const std::string& text, bool blanks_count = false) {
  const Reading plain = read_text(text);
  require(plain.error.empty() || plain.error.starts_with("f:"), "an error names the file");
  check_numbers(plain.model);
  if (plain.model.variables > 10'000) return;  // spares the fuzzer's time
  require(plain.model.names.empty() || std::ssize(plain.model.names) == plain.model.variables,
          "names are complete");
  const Model flat = flattened(plain.model);
  check_numbers(flat);
  check_objective(plain.model, flat);

  const Reading dripped = read_text(text, 1 + text.size() % 7);
  require(plain.error.empty() == dripped.error.empty() && same_model(plain.model, dripped.model),
          "how the bytes arrive does not matter");
  // In quotes, a tab is part of a name.
  if (blanks_count || text.starts_with("\xEF\xBB\xBF") || text.find('"') != std::string::npos)
    return;
  const Reading windows =
      read_text("\xEF\xBB\xBF" + replaced(replaced(text, '\n', "\r\n\r\n"), ' ', "\t "));
  require(plain.error.empty() == windows.error.empty() && same_model(plain.model, windows.model),
          "a byte-order mark, CRLF, tabs and empty lines do not matter");
}

}  // namespace amk::test
