#include <amk/cli/commands.hpp>

namespace amk {

int check_command(Command& command) {
  // For plots/check/command.py, which gives them their meaning.
  std::vector<std::string> words;
  const auto add_file = [&](const std::string& path) {
    // Keeps Python from taking a file for an option.
    words.push_back(path == "-" ? "/dev/stdin" : path.starts_with('-') ? "./" + path : path);
  };
  const auto pass_on = [&](const std::string& name, const std::string& shape, const char* help) {
    const auto add = [&words, name, shape](const std::string& word) {
      if (shape == "PERCENT") parse_integer(word, 0, 10'000);
      words.push_back(name.substr(name.find("--")) + "=" + word);
    };
    command.option(name + " " + shape, add, help);
  };
  bool no_time = false;
  bool interleave = false;
  command.option("BASE FILE", add_file, "The baseline's results").required();
  command.option("NEW FILE", add_file, "The new results").required();
  command.flag("--no-time", no_time, "Judge no times, even between runs on one machine");
  pass_on("--threshold", "PERCENT", "The slowdown that counts as noise; 10 by default");
  pass_on("--size-tolerance", "PERCENT",
          "Let the models change, and their formulas grow this much");
  pass_on("--export", "FILE", "Also write NEW as customSmallerIsBetter JSON");
  command.flag("--ab", interleave,
               "BASE and NEW are two builds' bin folders: run their bench_amk in turn");
  pass_on("-o,--output", "DIR", "Where --ab keeps base.json and new.json");
  const std::vector<std::string> benchmark_flags = command.parse_known(
      "With --ab, the benchmarks' flags may follow; the suite is ci unless they say so.");
  if (no_time) words.emplace_back("--no-time");
  if (interleave) words.emplace_back("--ab");
  std::ranges::copy(benchmark_flags, std::back_inserter(words));
  become_python("plots.check", words);
}

}  // namespace amk
