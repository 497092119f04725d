#include <amk/cli/commands.hpp>
#include <amk/encoders/integer/encoding.hpp>
#include <amk/encoders/weighted/verifier.hpp>
#include <amk/engine/user_encoder/shape_check.hpp>
#include <amk/engine/user_encoder/user_encoding.hpp>
#include <amk/engine/user_encoder/verify_program.hpp>
#include <amk/engine/verify_integers.hpp>
#include <amk/support/process.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

constexpr std::string_view row_layout = "{:<{}} {:<8} {:<18} {:>8} {:>12}  {}\n";
/// Weighted constraints are checked against lists of solutions, which is slower than counting.
constexpr int most_weighted_inputs = 10;
constexpr int most_inputs = 14;

bool report(const std::string& name, int width, const Findings& findings, bool confirmed,
            const char* excuse) {
  fmt::print(row_layout, name, width, findings.fault.empty() ? "right" : "WRONG",
             to_string(findings.strength), findings.formulas, findings.assignments,
             confirmed ? "PASSED" : "FAILED");
  if (!findings.fault.empty()) {
    fmt::print("  counterexample: {}\n", findings.fault);
  } else if (!findings.weakness.empty()) {
    fmt::print("  {}: {}\n", confirmed ? excuse : "counterexample", findings.weakness);
  }
  flush_output();
  return confirmed;
}

void print_heading(int width) {
  fmt::print(row_layout, "Encoding", width, "Meaning", "Propagation", "Formulas", "Assignments",
             "Result");
}

/// A program claims no strength, so only its meaning can fail.
bool verify_own(std::string_view path, int max_n, Findings (*verify)(EncoderProgram&, int)) {
  const Findings findings = verify(program_at(path), max_n);
  const int width = std::max(13, static_cast<int>(path.size()));
  fmt::print("The program's formulas for up to {} inputs, smallest first:\n", max_n);
  print_heading(width);
  return report(std::string(path), width, findings, findings.fault.empty(),
                "propagation is not complete");
}

/// Some names are in both tables, so the second has a prefix.
template <class Entry>
bool verify_all(std::span<const Entry> table, int max_n, const std::string& prefix) {
  const int width = 13 + static_cast<int>(prefix.size());
  print_heading(width);
  bool confirmed = true;
  for (const Entry& encoding : table) {
    const Findings findings = verify_encoding(encoding, max_n);
    confirmed &= report(prefix + std::string(encoding.name), width, findings,
                        findings.confirm(encoding.arc_consistent), "weaker, as declared");
  }
  return confirmed;
}

bool verify_integer_encodings(std::span<const IntegerEncoding> table, int max_n) {
  constexpr std::string_view layout = "{:<22} {:<8} {:>8} {:>12}  {}\n";
  constexpr unsigned models_per_input = 16;
  fmt::print("Seeded models with every kind of integer row, against brute force:\n");
  fmt::print(layout, "Encoding", "Meaning", "Models", "Solutions", "Result");
  bool confirmed = true;
  for (const IntegerEncoding& encoding : table) {
    const auto [models, solutions, fault] =
        verify_integers({.integer = &encoding}, models_per_input * static_cast<unsigned>(max_n));
    fmt::print(layout, fmt::format("integer/{}", encoding.name), fault.empty() ? "right" : "WRONG",
               models, solutions, fault.empty() ? "PASSED" : "FAILED");
    if (!fault.empty()) fmt::print("  counterexample: {}\n", fault);
    confirmed &= fault.empty();
  }
  return confirmed;
}

struct VerifyArguments {
  std::span<const Encoding> cardinality;
  std::span<const WeightedEncoding> weighted;
  std::span<const IntegerEncoding> integer;
  int max_n = 8;
  /// With a bound, one shape is checked: these weights, or else `max_n` inputs.
  std::optional<Weight> at_most;
  std::vector<Weight> weights;
};

int verify_one_shape(const VerifyArguments& args) {
  const bool has_weights = !args.weights.empty();
  const auto name_in = [](auto table) { return table.empty() ? "" : table[0].name; };
  const std::string_view path = has_weights ? name_in(args.weighted) : name_in(args.cardinality);
  if (!names_program(path)) {
    throw InputError(
        "--at-most needs --encoding ./program and -n, or --weighted ./program and --weights");
  }
  const ProgramShape shape{has_weights ? static_cast<int>(args.weights.size()) : args.max_n,
                           *args.at_most, args.weights};
  Weight total = has_weights ? 0 : shape.n;
  for (const Weight weight : args.weights) {
    if (weight > max_weight_sum - total) throw LimitError("the weights add up to too much");
    total += weight;
  }
  if (shape.k >= total)
    throw InputError("--at-most: a program is asked only for a bound that binds");
  const ShapeVerdict verdict =
      check_shape(shape, program_at(path).run(shape), 10 * usual_check_work);
  fmt::print("{} on {} inputs, at most {}: ", path, shape.n, shape.k);
  if (!verdict.fault.empty()) {
    fmt::print("WRONG, FAILED\n  counterexample: {}\n", verdict.fault);
    return exit_check_failed;
  }
  fmt::print("{}, PASSED\n",
             verdict.is_proved ? "proved right" : "no fault found, but not proved right");
  return exit_ok;
}

int verify_small_shapes(VerifyArguments args) {
  if (args.max_n > most_inputs) {
    throw InputError(
        fmt::format("--max-n: at most {}, unless --at-most names one shape", most_inputs));
  }
  if (args.cardinality.empty() && args.weighted.empty() && args.integer.empty()) {
    args.integer = integer_encodings();
    args.cardinality = encodings();
    args.weighted = weighted_encodings();
  }
  bool confirmed = true;
  if (args.cardinality.size() == 1 && names_program(args.cardinality[0].name)) {
    confirmed &= verify_own(args.cardinality[0].name, args.max_n, verify_program);
  } else if (!args.cardinality.empty()) {
    fmt::print("Every bound and range of up to {} inputs, with and without a guard:\n", args.max_n);
    confirmed &= verify_all(args.cardinality, args.max_n, "");
  }
  const int max_n = std::min(args.max_n, most_weighted_inputs);
  if (args.weighted.size() == 1 && names_program(args.weighted[0].name)) {
    confirmed &= verify_own(args.weighted[0].name, max_n, verify_weighted_program);
  } else if (!args.weighted.empty()) {
    fmt::print("Seeded weights and bounds on up to {} inputs, some with a guard or a group:\n",
               max_n);
    confirmed &= verify_all(args.weighted, max_n, "weighted/");
  }
  if (!args.integer.empty()) confirmed &= verify_integer_encodings(args.integer, args.max_n);
  return confirmed ? exit_ok : exit_check_failed;
}

}  // namespace

int verify_command(Command& command) {
  VerifyArguments args;
  const auto only = [](auto& find) {
    return [&find](const std::string& name) { return std::span(&find(name), 1); };
  };
  command.value("-e,--encoding E", args.cardinality, only(encoding_or_program),
                "Check only this one, or your own ./program");
  command.value("--weighted W", args.weighted, only(weighted_encoding_or_program),
                "The same for weighted constraints");
  command.value("--integer E", args.integer, only(find_integer_encoding), "The same for integers");
  command.integer("-n,--max-n N", args.max_n, 1, 10'000'000,
                  "The most inputs to try; each one more takes four times as long");
  const Option bound =
      command.integer("--at-most K", args.at_most, 1, max_weight_sum,
                      "Check a program on this one bound, with -n or --weights of any size");
  const auto add_weight = [&](const std::string& word) {
    args.weights.push_back(parse_integer(word, 1, max_weight_sum));
  };
  command.list("--weights LIST", add_weight, "The inputs' weights, such as 3,5,7").needs(bound);
  command.parse();
  return args.at_most ? verify_one_shape(args) : verify_small_shapes(args);
}

}  // namespace amk
