// The size of each weighted encoding, and its time, on every weighted constraint of some models.
// An objective is taken with half of its weights' total as the bound.

#include <amk/cnf/errors.hpp>
#include <amk/encoders/weighted/encoder.hpp>
#include <amk/encoders/weighted/normal_form.hpp>
#include <amk/problems/readers/read_model.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <set>

namespace amk {
namespace {

constexpr std::string_view usage = R"(Usage: bench_weighted MODEL...

Prints CSV with a row for each distinct bound of the models' weighted constraints and objectives:
the model's place in the list, the bound and the weights in normal form, and each encoding's clauses
and processor seconds. Both are empty past 2,000,000 clauses. At-most-one groups are not used.
)";

constexpr std::uint64_t most_clauses = 2'000'000;

/// A constraint without its literals' names: the bound, and then the weights.
using Numbers = std::vector<Weight>;

/// The bounds that are neither clauses nor cardinality constraints.
std::vector<Numbers> weighted_bounds(const Model& model) {
  std::vector<Numbers> found;
  PositiveSum sum;
  NormalForm form;
  const auto add = [&](const WeightedConstraint& constraint) {
    sum.assign(constraint);
    if (sum.impossible()) return;
    for (const Side side : {Side::true_literals, Side::false_literals}) {
      form.assign(sum, side);
      if (form.as_cardinality()) continue;
      found.push_back({form.bound()});
      for (const WeightedLit& term : form.terms()) found.back().push_back(term.weight);
    }
  };
  for (std::size_t index = 0; index < model.weighted.size(); ++index) add(model.weighted[index]);
  if (model.objective) {
    Weight total = 0;
    for (const WeightedLit& term : model.objective->terms) total += term.weight;
    add(sum_at_most(total / 2, model.objective->terms));
  }
  return found;
}

double processor_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

/// The mean time to normalise, plan and store the clauses, over a millisecond or more. The encoder
/// and the store are used again, as they are for a model with many constraints.
std::string measure(WeightedEncoder& encoder, const WeightedConstraint& constraint) {
  try {
    if (encoder.size(constraint).clauses > most_clauses) return ",,";
  } catch (const TooLarge&) {
    return ",,";
  }
  ClauseStore clauses;
  for (int repeats = 1;; repeats *= 4) {
    const double start = processor_seconds();
    for (int left = repeats; left > 0; --left) {
      VariablePool pool;
      clauses.clear();
      encoder.encode(constraint, pool, clauses);
    }
    const double seconds = processor_seconds() - start;
    if (seconds >= 1e-3) return fmt::format(",{},{:.3g}", clauses.clauses(), seconds / repeats);
  }
}

void print_row(std::size_t model, const Numbers& numbers, std::span<WeightedEncoder> encoders) {
  std::vector<WeightedLit> terms;
  fmt::print("{},{},", model, numbers.front());
  for (const Weight weight : std::span(numbers).subspan(1)) {
    fmt::print("{}{}", terms.empty() ? "" : " ", weight);
    terms.push_back({weight, Lit(static_cast<int>(terms.size()) + 1)});
  }
  for (WeightedEncoder& encoder : encoders) {
    fmt::print("{}", measure(encoder, sum_at_most(numbers.front(), terms)));
  }
  fmt::print("\n");
}

void run(std::span<char*> paths) {
  std::vector<WeightedEncoder> encoders;
  fmt::print("model,bound,weights");
  for (const WeightedEncoding& encoding : weighted_encodings()) {
    encoders.emplace_back(encoding);
    fmt::print(",{0}_clauses,{0}_s", encoding.name);
  }
  fmt::print("\n");
  std::set<Numbers> seen;
  for (std::size_t index = 0; index < paths.size(); ++index) {
    for (const Numbers& numbers : weighted_bounds(read_model(paths[index], [](const auto&) {}))) {
      Numbers sorted = numbers;
      std::sort(sorted.begin() + 1, sorted.end());
      if (seen.insert(sorted).second) print_row(index + 1, numbers, encoders);
    }
  }
}

}  // namespace
}  // namespace amk

int main(int argc, char** argv) try {
  if (argc < 2 || std::string_view(argv[1]).starts_with("--")) {
    fmt::print("{}", amk::usage);
    return argc == 2 && std::string_view(argv[1]) == "--help" ? 0 : 2;
  }
  amk::run({argv + 1, argv + argc});
  return 0;
} catch (const std::runtime_error& error) {
  fmt::print(stderr, "bench_weighted: {}\n", error.what());
  return 2;
}
