#include <amk/cli/model_options.hpp>
#include <amk/engine/user_encoder/user_encoding.hpp>
#include <amk/problems/readers/number.hpp>
#include <amk/support/process.hpp>

#include <fmt/format.h>

namespace amk {

const Encoding* encoding_named(const std::string& name) { return &encoding_or_program(name); }

void add_switch(Command& command, const PolicyOption& option, const Command::Setter& set) {
  command.toggle(option.flag, [set](bool on) { set(on ? "on" : "off"); }, option.help);
}

void add_policy_options(Command& command, Policy& policy, bool optimizing) {
  for (const PolicyOption& option : policy_options()) {
    const auto set = [&](const std::string& value) { option.set(policy, value); };
    if (option.has(PolicyOption::is_switch)) {
      add_switch(command, option, set);
    } else if (optimizing || !option.has(PolicyOption::only_optimizing)) {
      command.option((option.flag == "encoding" ? "-e,--" : "--") + option.flag, set, option.help)
          .value_name(option.value_name);
    }
  }
}

Option add_bound_option(Command& command, std::optional<std::string>& bound) {
  const auto number = [](const std::string& word) {
    if (!parse_number(word)) throw UsageError("'" + word + "' is not a number");
    return word;
  };
  return command.value("--bound", "B", bound, number,
                       "Make the objective the constraint \"B or better\"");
}

void add_proof_option(Command& command, std::optional<std::string>& path) {
  command
      .option(
          "--proof", [&](const std::string& word) { path = word; },
          "Write a proof for the checker VeriPB 3")
      .value_name("FILE");
}

void tell_of_proof(const ProofRequest& proof) {
  flush_output();
  if (!proof.is_written)
    return fmt::print(stderr, "notice: no proof was written, as the run ended too early\n");
  fmt::print(stderr, "notice: check the proof with: {}\n", proof.check_command());
}

}  // namespace amk
