#include <amk/cli/commands.hpp>

namespace amk {

void add_check_command(Command& amk) {
  struct Arguments {
    /// For plots/check/command.py, which gives them their meaning.
    std::vector<std::string> words;
    std::vector<std::string> benchmark_flags;
    bool no_time = false;
    bool interleave = false;
  };
  const auto args = std::make_shared<Arguments>();
  Command command = amk.subcommand("check", "Fail if new results are worse than a baseline");
  const auto add_file = [args](const std::string& path) {
    // Keeps Python from taking a file for an option.
    args->words.push_back(path == "-" ? "/dev/stdin" : path.starts_with('-') ? "./" + path : path);
  };
  const auto pass_on = [&](const std::string& name, const std::string& shape, const char* help) {
    const auto add = [args, shape, flag = name.substr(name.find("--"))](const std::string& word) {
      if (shape == "PERCENT") parse_integer(word, 0, 10'000);
      args->words.push_back(flag + "=" + word);
    };
    command.option(name, add, help).value_name(shape);
  };
  command.option("BASE", add_file, "The baseline's results").value_name("FILE").required();
  command.option("NEW", add_file, "The new results").value_name("FILE").required();
  command.flag("--no-time", args->no_time, "Judge no times, even between runs on one machine");
  pass_on("--threshold", "PERCENT", "The slowdown that counts as noise; 10 by default");
  pass_on("--size-tolerance", "PERCENT",
          "Let the models change, and their formulas grow this much");
  pass_on("--export", "FILE", "Also write NEW as customSmallerIsBetter JSON");
  command.flag("--ab", args->interleave,
               "BASE and NEW are two builds' bin folders: run their bench_amk in turn");
  pass_on("-o,--output", "DIR", "Where --ab keeps base.json and new.json");
  command.keep_unknown(args->benchmark_flags);
  command.footer(
      "With --ab, the benchmarks' flags may follow; the suite is ci unless they say so.");
  command.action([args]() -> int {
    if (args->no_time) args->words.emplace_back("--no-time");
    if (args->interleave) args->words.emplace_back("--ab");
    std::ranges::copy(args->benchmark_flags, std::back_inserter(args->words));
    become_python("plots.check", args->words);
  });
}

}  // namespace amk
