#include <amk/bench/measure/replicate.hpp>
#include <amk/problems/random.hpp>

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
        for (Lit& lit : sum.literals) lit = renamed(lit);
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

  void set_limits(const SolveLimits& limits) override { solver_->set_limits(limits); }
  Answer solve() override { return solver_->solve(); }
  Effort effort() override { return solver_->effort(); }

  Assignment model() override {
    const Assignment values = solver_->model();
    Assignment original(values.variables());
    for (int var = 1; var <= original.variables(); ++var) {
      if (values[renamed(Var(var))]) original.make_true(Var(var));
    }
    return original;
  }

 private:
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
