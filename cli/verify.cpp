#include <amk/cli/commands.hpp>
#include <amk/encoders/cardinality/verifier.hpp>
#include <amk/support/process.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

constexpr std::string_view row_layout = "{:<13} {:<8} {:<18} {:>8} {:>12}  {}\n";

bool verify(const Encoding& encoding, int max_n) {
  const Findings findings = verify_encoding(encoding, max_n);
  const bool confirmed = findings.confirm(encoding);
  fmt::print(row_layout, encoding.name, findings.fault.empty() ? "right" : "WRONG",
             to_string(findings.strength), findings.formulas, findings.assignments,
             confirmed ? "PASSED" : "FAILED");
  if (!findings.fault.empty()) {
    fmt::print("  counterexample: {}\n", findings.fault);
  } else if (!findings.weakness.empty()) {
    fmt::print("  {}: {}\n", confirmed ? "weaker, as declared" : "counterexample",
               findings.weakness);
  }
  flush_output();
  return confirmed;
}

}  // namespace

void add_verify_command(Command& amk) {
  struct Arguments {
    std::span<const Encoding> chosen = encodings();
    int max_n = 8;
  };
  const auto args = std::make_shared<Arguments>();
  Command command =
      amk.subcommand("verify", "Check the encodings' meaning and propagation exhaustively");
  const auto one = [](const std::string& name) { return std::span(&find_encoding(name), 1); };
  command.value("-e,--encoding", "E", args->chosen, one, "Check only this one");
  command.integer("-n,--max-n", args->max_n, 1, 14,
                  "The most inputs to try; each one more takes four times as long");
  command.action([args] {
    fmt::print("Every bound and range of up to {} inputs, with and without a guard:\n",
               args->max_n);
    fmt::print(row_layout, "Encoding", "Meaning", "Propagation", "Formulas", "Assignments",
               "Result");
    bool confirmed = true;
    for (const Encoding& encoding : args->chosen) confirmed &= verify(encoding, args->max_n);
    return confirmed ? exit_ok : exit_check_failed;
  });
}

}  // namespace amk
