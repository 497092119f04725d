// The size of each weighted encoding, and its time, on every weighted constraint of some models.
// An objective is taken with half of its weights' total as the bound.

#include <amk/encoders/weighted/encoder.hpp>
#include <amk/encoders/weighted/normal_form.hpp>
#include <amk/problems/flat_model.hpp>
#include <amk/problems/readers/read_model.hpp>
#include <amk/support/arguments.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <set>

namespace amk {
namespace {

constexpr const char* summary =
    R"(Prints CSV with a row for each distinct bound of the models' weighted constraints and objectives:
the model's place in the list, the bound and the weights in normal form, and for each encoding its
clauses and two processor times: of the first call, and of the same call repeated. All three are
empty past 2,000,000 clauses. At-most-one groups are not used.)";

constexpr std::uint64_t most_clauses = 2'000'000;

/// A constraint without its literals' names: the bound, and then the weights.
using Numbers = std::vector<Weight>;

/// The bounds that are neither clauses nor cardinality constraints.
std::vector<Numbers> weighted_bounds(const Model& stated) {
  const FlatModel flat(stated, FlatModel::Use::optimize);
  const Model& model = flat.model();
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
  for (const WeightedConstraint row : model.weighted) add(row);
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

/// Times one encoding on many constraints, with one encoder and one store, as for a model.
class Timer {
 public:
  explicit Timer(const WeightedEncoding& encoding) : sizer_(encoding), encoder_(encoding) {}

  std::string measure(const WeightedConstraint& constraint) {
    if (!fits(constraint)) return ",,,";
    const double first = seconds_for(constraint, 1);
    int repeats = 1;
    double seconds = seconds_for(constraint, repeats);
    while (seconds < 1e-3) seconds = seconds_for(constraint, repeats *= 4);
    return fmt::format(",{},{:.3g},{:.3g}", clauses_.clauses(), first, seconds / repeats);
  }

 private:
  bool fits(const WeightedConstraint& constraint) try {
    return sizer_.size(constraint).clauses <= most_clauses;
  } catch (const TooLarge&) {
    return false;
  }

  /// To normalise, plan and store the clauses.
  double seconds_for(const WeightedConstraint& constraint, int repeats) {
    const double start = processor_seconds();
    for (; repeats > 0; --repeats) {
      VariablePool pool;
      clauses_.clear();
      encoder_.encode(constraint, pool, clauses_);
    }
    return processor_seconds() - start;
  }

  /// An encoder of its own, so that the first timed call finds no plan made.
  WeightedEncoder sizer_;
  WeightedEncoder encoder_;
  ClauseStore clauses_;
};

void print_row(std::size_t model, const Numbers& numbers, std::span<Timer> timers) {
  std::vector<WeightedLit> terms;
  fmt::print("{},{},", model, numbers.front());
  for (const Weight weight : std::span(numbers).subspan(1)) {
    fmt::print("{}{}", terms.empty() ? "" : " ", weight);
    terms.push_back({weight, Lit(static_cast<int>(terms.size()) + 1)});
  }
  for (Timer& timer : timers) {
    fmt::print("{}", timer.measure(sum_at_most(numbers.front(), terms)));
  }
  fmt::print("\n");
}

int run(Command& command) {
  std::vector<std::string> paths;
  command.texts("models MODEL", paths, "Their files").required();
  command.parse();
  std::vector<Timer> timers;
  fmt::print("model,bound,weights");
  for (const WeightedEncoding& encoding : weighted_encodings()) {
    timers.emplace_back(encoding);
    fmt::print(",{0}_clauses,{0}_first_s,{0}_s", encoding.name);
  }
  fmt::print("\n");
  std::set<Numbers> seen;
  for (std::size_t index = 0; index < paths.size(); ++index) {
    for (const Numbers& numbers : weighted_bounds(read_model(paths[index], [](const auto&) {}))) {
      Numbers sorted = numbers;
      std::sort(sorted.begin() + 1, sorted.end());
      if (seen.insert(sorted).second) print_row(index + 1, numbers, timers);
    }
  }
  return exit_ok;
}

}  // namespace
}  // namespace amk

int main(int argc, char** argv) {
  return amk::run_program({"bench_weighted", amk::summary, amk::run}, {argv + 1, argv + argc});
}
