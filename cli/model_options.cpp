#include <amk/cli/model_options.hpp>
#include <amk/cnf/names.hpp>
#include <amk/engine/user_encoder/user_encoding.hpp>

namespace amk {

const Encoding* encoding_named(const std::string& name) { return &encoding_or_program(name); }

void add_policy_options(Command& command, Policy& policy) {
  const auto set_encoding = [&](const std::string& name) { policy.set_encoding(name); };
  command
      .option("-e,--encoding", set_encoding,
              "One of `amk list`, your own ./program, or Native for Z3's own")
      .value_name("E")
      .shown_default(policy.name());
  command.value("--amo", "E", policy.at_most_one, encoding_named,
                "Another encoding for a model's at-most-one constraints");
  const auto weighted = [](const std::string& name) { return &weighted_encoding_or_program(name); };
  command.value("--weighted", "W", policy.weighted, weighted,
                "The encoding of constraints with unequal weights; chosen for each unless given");
  command
      .value("--order", "NAME", policy.order, find_order,
             "The order of literals: " + list_names(literal_orders))
      .shown_default(std::string(to_string(policy.order)));
  command.integer<std::uint64_t>("--seed", policy.seed, 0, std::numeric_limits<std::int64_t>::max(),
                                 "The seed of the random order");
}

Option add_bound_option(Command& command, std::optional<Weight>& bound) {
  return command
      .integer("--bound", bound, std::numeric_limits<Weight>::min(),
               std::numeric_limits<Weight>::max(),
               "Make the objective the constraint \"B or better\"")
      .value_name("B");
}

}  // namespace amk
