#include <amk/cli/commands.hpp>

namespace amk {
namespace {

struct CheckArguments {
  std::string base;
  std::string fresh;
  bool no_time = false;
  std::optional<int> threshold;
  std::optional<int> size_tolerance;
  std::string export_file;
  bool interleave = false;
  std::string folder;
  std::vector<std::string> benchmark_flags;
};

/// Keeps Python from taking a file for an option.
std::string as_path(const std::string& path) {
  if (path == "-") return "/dev/stdin";
  return path.starts_with('-') ? "./" + path : path;
}

std::vector<std::string> python_arguments(const CheckArguments& args) {
  std::vector<std::string> words{as_path(args.base), as_path(args.fresh)};
  if (args.no_time) words.emplace_back("--no-time");
  if (args.threshold) words.push_back("--threshold=" + std::to_string(*args.threshold));
  if (args.size_tolerance) {
    words.push_back("--size-tolerance=" + std::to_string(*args.size_tolerance));
  }
  if (!args.export_file.empty()) words.push_back("--export=" + args.export_file);
  if (args.interleave) words.emplace_back("--ab");
  if (!args.folder.empty()) words.push_back("--output=" + args.folder);
  words.insert(words.end(), args.benchmark_flags.begin(), args.benchmark_flags.end());
  return words;
}

}  // namespace

void add_check_command(Command& amk) {
  const auto args = std::make_shared<CheckArguments>();
  Command command = amk.subcommand("check", "Fail if new results are worse than a baseline");
  command.text("BASE", args->base, "The baseline's results").value_name("FILE").required();
  command.text("NEW", args->fresh, "The new results").value_name("FILE").required();
  command.flag("--no-time", args->no_time, "Judge no times, even between runs on one machine");
  command.integer("--threshold", args->threshold, 0, 10'000, "The slowdown that counts as noise")
      .value_name("PERCENT")
      .shown_default("10");
  command
      .integer("--size-tolerance", args->size_tolerance, 0, 10'000,
               "Let the models change, and their formulas grow by this much")
      .value_name("PERCENT");
  command.text("--export", args->export_file, "Also write NEW as customSmallerIsBetter JSON")
      .value_name("FILE");
  command.flag("--ab", args->interleave,
               "BASE and NEW are two builds' bin folders: run their bench_amk in turn");
  command.text("-o,--output", args->folder, "Where --ab keeps base.json and new.json")
      .value_name("DIR");
  command.keep_unknown(args->benchmark_flags);
  command.footer(
      "With --ab, the benchmarks' flags may follow; the suite is ci unless they say so.");
  command.action([args]() -> int { become_python("plots.check", python_arguments(*args)); });
}

}  // namespace amk
