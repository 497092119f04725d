// The trial: brief attempts to settle the question on the rows themselves, made only where the
// formula or the probe would cost more than they do.

#include <amk/search/normal_rows.hpp>
#include <amk/search/trial.hpp>
#include <amk/simplify/long_sums.hpp>
#include <amk/simplify/simplify.hpp>

namespace amk {

namespace {

bool is_trial_wanted(const PassInput& input) {
  return input.solution_will_do &&
         terms_in_sums(input.model) >= input.context.tuning.trial.fewest_terms &&
         (input.weighted_too || input.model.weighted.size() == 0);
}

}  // namespace

Facts first_trial_pass(const PassInput& input, const Facts& /*known*/) {
  const Model& model = input.model;
  const std::size_t many =
      std::max(input.context.tuning.trial.many_terms, model.clauses.literals() / 10);
  if (!is_trial_wanted(input) || terms_in_sums(model) < many) return {};
  Trial found = try_to_satisfy(model, input.context);
  if (found.answer != Answer::sat) return {};
  return {{Fact::Solution{std::move(found.values)}, "the rows are easy to satisfy"}};
}

/// It follows the relaxation pass, which is much quicker where it applies.
Facts second_trial_pass(const PassInput& input, const Facts& known) {
  const Model& model = input.model;
  const Tuning& tuning = input.context.tuning;
  const auto* const fixed = find_claim<Fact::Fixed>(known);
  const bool little_is_left =
      fixed != nullptr && 2 * std::ssize(fixed->true_literals) > model.variables;
  if (!is_trial_wanted(input) || little_is_left) return {};
  const Work loading = std::min(work_to_load_weights(model, tuning), tuning.trial.most_work);
  // Cores are quick where a long sum meets only clauses, and stall where it meets other sums.
  const bool probe_may_stall =
      model.constraints.size() > 1 && !find_long_sums(model, true, tuning.probe).empty();
  Trial found = loading == 0 && probe_may_stall ? try_relaxation(model, input.context)
                                                : try_branch_and_cut(model, input.context, loading);
  if (found.answer == Answer::unknown) return {};
  if (found.answer == Answer::unsat)
    return {{Fact::NoSolution(), "sums of rows leave no solution"}};
  return {{Fact::Solution{std::move(found.values)}, "the relaxation leads to a solution"}};
}

}  // namespace amk
