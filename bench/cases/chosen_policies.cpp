#include <amk/bench/cases/chosen_policies.hpp>
#include <amk/engine/optimize/strategy.hpp>
#include <amk/engine/user_encoder/user_encoding.hpp>

namespace amk {

namespace {

/// Each policy at each of the values, where that makes a difference.
std::vector<Policy> varied(const std::vector<Policy>& policies, const std::string& flag,
                           const std::vector<std::string>& values) {
  if (values.empty()) return policies;
  std::vector<Policy> result;
  for (const Policy& policy : policies) {
    for (const std::string& value : values) {
      Policy& added = result.emplace_back(policy);
      if (added.has_formula()) added.set(flag, value);
    }
  }
  return result;
}

}  // namespace

int traits_present(const Model& stated, const Model& flat) {
  return (stated.optimizes() ? PolicyOption::only_optimizing : 0) |
         (stated.integers.empty() ? 0 : PolicyOption::only_integers) |
         (flat.weighted.size() > 0 ? PolicyOption::only_weights : 0);
}

std::vector<Policy> with_chosen_encodings(std::vector<Policy> usual, const Model& model,
                                          const SolverSpec& solver, const Settings& settings) {
  const std::vector<std::string>& names = settings.chosen("encoding");
  const std::vector<std::string>& weighted = settings.chosen("weighted");
  if (!std::ranges::all_of(names, names_program) || !std::ranges::all_of(weighted, names_program)) {
    usual.clear();
  }
  std::vector<Policy> chosen(names.empty() && !weighted.empty() ? 1 : 0);
  for (const std::string& name : names) {
    const Policy policy = policy_named(name);
    if (policy.native ? solver.offers_native() : policy.encoder().accepts(model))
      chosen.push_back(policy);
  }
  if (model.weighted.size() > 0) chosen = varied(chosen, "weighted", weighted);
  usual.insert(usual.end(), chosen.begin(), chosen.end());
  return usual;
}

std::vector<Policy> with_chosen_options(std::vector<Policy> policies, int present,
                                        const Settings& settings) {
  for (const PolicyOption& option : policy_options()) {
    // Without a prefix, an option is a key of the cell.
    if (!option.has(PolicyOption::varies) || !option.applies(present) || !option.prefix ||
        option.flag == "encoding" || option.flag == "weighted" || policies.empty()) {
      continue;
    }
    const std::vector<std::string>& values = settings.chosen(option.flag);
    policies = varied(policies, option.flag, values);
    if (values.empty() && option.has(PolicyOption::only_integers)) {
      std::ranges::copy(varied({policies.front()}, option.flag, option.usual_values),
                        std::back_inserter(policies));
    }
  }
  return policies;
}

bool is_possible(const Policy& policy, const SolverSpec& solver, bool optimizing) {
  if (!policy.has_formula()) {
    return policy.name() == "Native" && !policy.simplify.value_or(false) &&
           (optimizing ? solver.offers_optimizer() : solver.offers_native());
  }
  const Strategy* const strategy = policy.strategy;
  if (strategy && strategy->needs_cores && !solver.is_incremental()) return false;
  return !policy.objective || !strategy || strategy->bounds_objective;
}

Policy policy_named(const std::string& item) {
  const std::size_t plus = names_program(item) ? std::string::npos : item.find('+');
  Policy policy;
  policy.set("encoding", item.substr(0, plus));
  if (plus != std::string::npos) policy.at_most_one = &find_encoding(item.substr(plus + 1));
  return policy;
}

}  // namespace amk
