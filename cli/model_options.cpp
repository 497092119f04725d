#include <amk/cli/model_options.hpp>
#include <amk/engine/user_encoder/user_encoding.hpp>
#include <amk/problems/readers/number.hpp>
#include <amk/support/process.hpp>

#include <fmt/format.h>

namespace amk {

const Encoding* encoding_named(const std::string& name) { return &encoding_or_program(name); }

void add_policy_options(Command& command, Policy& policy, bool optimizing) {
  for (const PolicyOption& option : policy_options()) {
    const auto set = [&](const std::string& value) { option.set(policy, value); };
    if (option.has(PolicyOption::is_switch)) {
      command.toggle(option.flag, set, option.help);
    } else if (optimizing || !option.has(PolicyOption::only_optimizing)) {
      const std::string dashes = option.flag == "encoding" ? "-e,--" : "--";
      command.option(dashes + option.flag + " " + option.value_name, set, option.help);
    }
  }
}

void add_limit_options(Command& command, Limits& limits) {
  command.value("--timeout SECONDS", limits.seconds, parse_seconds, "The time limit")
      .shown_default(limits.seconds ? fmt::to_string(*limits.seconds) : "none");
  command.value("--memory SIZE", limits.memory_bytes, parse_bytes, "The memory limit, such as 2G")
      .shown_default(limits.memory_bytes ? fmt::format("{}G", *limits.memory_bytes >> 30) : "none");
  command.integer("--max-literals N", limits.max_literals, 1, INT64_MAX,
                  "The largest formula to build");
}

Option add_bound_option(Command& command, std::optional<std::string>& bound) {
  const auto number = [](const std::string& word) {
    if (!parse_number(word)) throw InputError("'" + word + "' is not a number");
    return word;
  };
  return command.value("--bound B", bound, number,
                       "Make the objective the constraint \"B or better\"");
}

void add_proof_option(Command& command, std::optional<std::string>& path) {
  command.value("--proof FILE", path, std::identity(), "Write a proof for the checker VeriPB 3");
}

void tell_of_proof(const ProofRequest& proof) {
  flush_output();
  if (!proof.is_written)
    return fmt::print(stderr, "notice: no proof was written, as the run ended too early\n");
  fmt::print(stderr, "notice: check the proof with: {}\n", proof.check_command());
}

}  // namespace amk
