// The trial: brief attempts to settle the question on the rows themselves, made only where the
// formula or the probe would cost more than they do.

#include <amk/search/trial.hpp>
#include <amk/simplify/long_sums.hpp>
#include <amk/simplify/simplify.hpp>

namespace amk {

Facts trial_pass(const PassInput& input, const Facts& /*known*/) {
  const Model& model = input.model;
  const Tuning& tuning = input.context.tuning;
  const std::size_t terms = terms_in_sums(model);
  if (!input.solution_will_do || terms < tuning.trial.fewest_terms) return {};
  if (!input.weighted_too && model.weighted.size() > 0) return {};
  if (terms >= std::max(tuning.trial.many_terms, model.clauses.literals() / 10)) {
    if (Trial found = try_to_satisfy(model, input.context); found.answer == Answer::sat)
      return {{Fact::Solution{std::move(found.values)}, "the rows are easy to satisfy"}};
  }
  const Work weights = std::min(work_to_load_weights(model, tuning), tuning.trial.most_work);
  if (weights == 0 && find_long_sums(model, true, tuning.probe).empty()) return {};
  Trial found = try_relaxation(model, input.context, weights);
  if (found.answer == Answer::unknown) return {};
  if (found.answer == Answer::unsat)
    return {{Fact::NoSolution(), "sums of rows leave no solution"}};
  return {{Fact::Solution{std::move(found.values)}, "the relaxation leads to a solution"}};
}

}  // namespace amk
