#include <amk/simplify/simplify.hpp>

namespace amk {

// Each is defined in the file of its name, and is given what the passes before it have found.
Facts first_trial_pass(const PassInput& input, const Facts& known);
Facts second_trial_pass(const PassInput& input, const Facts& known);
Facts relaxation_pass(const PassInput& input, const Facts& known);
Facts probe_pass(const PassInput& input, const Facts& known);

Facts simplify(const PassInput& input) {
  struct Pass {
    std::string_view name;
    Facts (*run)(const PassInput&, const Facts&);
  };
  constexpr std::array passes{Pass{"trial", first_trial_pass}, Pass{"relaxation", relaxation_pass},
                              Pass{"trial", second_trial_pass}, Pass{"probe", probe_pass}};

  Facts facts;
  for (const Pass& pass : passes) {
    if (find_claim<Fact::NoSolution>(facts) != nullptr ||
        find_claim<Fact::Solution>(facts) != nullptr)
      break;
    for (Fact& fact : pass.run(input, facts)) facts.emplace_back(std::move(fact)).pass = pass.name;
  }
  return facts;
}

}  // namespace amk
