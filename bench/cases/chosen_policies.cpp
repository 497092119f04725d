#include <amk/bench/cases/chosen_policies.hpp>
#include <amk/engine/user_encoder/user_encoding.hpp>

namespace amk {

std::vector<Policy> chosen_policies(std::vector<Policy> usual, const Model& model,
                                    const SolverSpec& solver, const Settings& settings) {
  std::vector<std::string> names = settings.chosen("encoding");
  const std::vector<std::string>& weighted = settings.chosen("weighted");
  if (names.empty() && weighted.empty()) return usual;
  if (!std::ranges::all_of(names, names_program) || !std::ranges::all_of(weighted, names_program)) {
    usual.clear();
  }
  if (names.empty()) names = {Policy().name()};
  for (const std::string& name : names) {
    Policy policy = policy_named(name);
    if (policy.has_formula() ? !policy.encoder().accepts(model) : !solver.offers_native()) continue;
    if (weighted.empty() || model.weighted.size() == 0 || !policy.has_formula()) {
      usual.push_back(policy);
      continue;
    }
    for (const std::string& encoding : weighted) {
      usual.emplace_back(policy).weighted = &weighted_encoding_or_program(encoding);
    }
  }
  return usual;
}

Policy policy_named(const std::string& item) {
  const std::size_t plus = names_program(item) ? std::string::npos : item.find('+');
  Policy policy;
  policy.set_encoding(item.substr(0, plus));
  if (plus != std::string::npos) policy.at_most_one = &find_encoding(item.substr(plus + 1));
  return policy;
}

}  // namespace amk
