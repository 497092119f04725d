#include <amk/bench/measure/replicate.hpp>
#include <amk/problems/random.hpp>

#include <algorithm>
#include <numeric>

namespace amk {
namespace {

class Replicate final : public Solver {
 public:
  Replicate(std::shared_ptr<Solver> solver, int inputs, std::uint64_t seed, Stopwatch& stopwatch)
      : solver_(std::move(solver)), seed_(seed), naming_(seed), stopwatch_(stopwatch) {
    name_up_to(inputs);
  }

  void load(const ClauseStore& clauses, int variables) override {
    stopwatch_.pause_for([&] {
      name_up_to(variables);
      scramble(clauses);
    });
    solver_->load(scrambled_, variables);
  }

  /// A sum's literals keep their order.
  void load_sums(std::vector<NativeSum>& sums) override {
    stopwatch_.pause_for([&] {
      Random(~seed_).shuffle(sums);
      for (NativeSum& sum : sums) {
        sum.literals = renamed(sum.literals);
        if (sum.guard) sum.guard = renamed(*sum.guard);
      }
    });
    solver_->load_sums(sums);
  }

  /// Z3 numbers atoms in the order in which it meets them, so this renames too.
  void load_terms(std::vector<const z3::expr*>& terms) override {
    stopwatch_.pause_for([&] { Random(seed_).shuffle(terms); });
    solver_->load_terms(terms);
  }

  void minimize(const NativeSum& objective, const OnModel& found) override {
    NativeSum sum = objective;
    sum.literals = renamed(sum.literals);
    solver_->minimize(sum, [this, found](const Assignment& values) { found(original(values)); });
  }

  void keep(std::span<const Lit> literals) override { solver_->keep(renamed(literals)); }
  void prefer(std::span<const Lit> literals) override { solver_->prefer(renamed(literals)); }

  std::vector<Lit> core(std::vector<Lit> assumptions) override {
    std::vector<Lit> failed = solver_->core(renamed(assumptions));
    std::ranges::sort(failed);
    std::erase_if(assumptions,
                  [&](Lit lit) { return !std::ranges::binary_search(failed, renamed(lit)); });
    return assumptions;
  }

  void set_limits(const SolveLimits& limits) override { solver_->set_limits(limits); }
  Answer solve(std::span<const Lit> assumptions) override {
    return solver_->solve(renamed(assumptions));
  }
  Effort effort() override { return solver_->effort(); }
  Assignment model() override { return original(solver_->model()); }

 private:
  Assignment original(const Assignment& values) const {
    Assignment result(values.variables());
    for (int var = 1; var <= result.variables(); ++var) {
      if (values[renamed(Var(var))]) result.make_true(Var(var));
    }
    return result;
  }

  /// Permutes the variables that are new among themselves.
  void name_up_to(int variables) {
    const std::size_t known = names_.size();
    names_.resize(std::max(known, static_cast<std::size_t>(variables)));
    auto added = std::span(names_).subspan(known);
    std::iota(added.begin(), added.end(), static_cast<int>(known) + 1);
    naming_.shuffle(added);
  }

  Lit renamed(Lit lit) const {
    const int number = names_[static_cast<std::size_t>(lit.var().number() - 1)];
    return Lit(lit.negative() ? -number : number);
  }

  std::vector<Lit> renamed(std::span<const Lit> literals) const {
    std::vector<Lit> result(literals.begin(), literals.end());
    for (Lit& lit : result) lit = renamed(lit);
    return result;
  }

  void scramble(const ClauseStore& clauses) {
    std::vector<const std::int32_t*> starts;
    starts.reserve(clauses.clauses());
    clauses.for_each_clause([&](auto clause) { starts.push_back(clause.data()); });
    Random(~seed_).shuffle(starts);
    scrambled_.clear();
    std::int32_t* out = scrambled_.append(clauses.words().size(), clauses.clauses());
    for (const std::int32_t* word : starts) {
      for (; *word != 0; ++word) *out++ = renamed(Lit(*word)).dimacs();
      *out++ = 0;
    }
  }

  std::shared_ptr<Solver> solver_;
  std::uint64_t seed_;
  Random naming_;
  Stopwatch& stopwatch_;
  /// Variable v becomes names_[v - 1].
  std::vector<int> names_;
  ClauseStore scrambled_;
};

}  // namespace

Context replicate_context(std::uint64_t seed, Stopwatch& stopwatch) {
  return {.seed = seed, .wrap = [seed, &stopwatch](std::shared_ptr<Solver> solver, int inputs) {
            return std::make_shared<Replicate>(std::move(solver), inputs, seed, stopwatch);
          }};
}

}  // namespace amk
