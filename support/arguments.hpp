#pragma once

// CLI11 is slow to compile and wraps some numbers, so one file includes it and parses them here.

#include <concepts>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace amk {

enum ExitCode : int { exit_ok = 0, exit_check_failed = 1, exit_bad_input = 2, exit_limit = 3 };

/// The command line is at fault.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// These throw UsageError.
std::int64_t parse_integer(const std::string& text, std::int64_t least, std::int64_t most);
/// A time above zero: `2.5`, `2.5s`, `100ms`, `5m` or `1h`.
double parse_seconds(const std::string& text);
/// `512M`, `2G`, `2GiB`. A bare number is megabytes.
std::uint64_t parse_bytes(const std::string& text);

/// The items of `a,b, c`.
std::vector<std::string> split_list(std::string_view text);

class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}
  Option& required();
  Option& excludes(const Option& other);
  Option& needs(const Option& other);
  Option& hidden();
  /// The word that stands for the value in the help.
  Option& value_name(const std::string& name);
  Option& shown_default(const std::string& value);

 private:
  CLI::Option* option_;
};

/// A program or one of its subcommands. A name without dashes is a positional argument. Targets
/// must outlive the parse: keep them in a shared_ptr that the action captures.
class Command {
 public:
  using Setter = std::function<void(const std::string&)>;

  Command subcommand(const std::string& name, const std::string& help);
  /// What the command does once its arguments are parsed. Returns the exit code.
  void action(std::function<int()> run);
  void footer(const std::string& text);
  /// Collects unknown arguments instead of refusing them.
  void keep_unknown(std::vector<std::string>& target);

  /// An error from `set` is reported under the option's name.
  Option option(const std::string& name, const Setter& set, const std::string& help);
  /// The same, but the option may be given many times.
  Option repeatable(const std::string& name, const Setter& add, const std::string& help);
  Option flag(const std::string& name, bool& target, const std::string& help);
  /// `--name` and `--no-name`.
  Option toggle(const std::string& name, const std::function<void(bool)>& set,
                const std::string& help);
  Option text(const std::string& name, std::string& target, const std::string& help);
  Option texts(const std::string& name, std::vector<std::string>& target, const std::string& help);

  /// Sets `target` to `parse(word)`, and calls the value `shape` in the help.
  template <class Target, class Parse>
  Option value(const std::string& name, const std::string& shape, Target& target, Parse parse,
               const std::string& help) {
    const auto set = [&target, parse](const std::string& word) { target = parse(word); };
    return option(name, set, help).value_name(shape);
  }
  /// The items of a list, which may be given many times.
  Option list(const std::string& name, const Setter& add, const std::string& help);

  /// `Target` is double or std::optional<double>.
  template <class Target>
  Option seconds(const std::string& name, Target& target, const std::string& help) {
    return value(name, "SECONDS", target, parse_seconds, help);
  }
  Option bytes(const std::string& name, std::optional<std::uint64_t>& target,
               const std::string& help);

  /// `target` is an Integer or a std::optional of one.
  template <std::integral Integer, class Target>
  Option integer(const std::string& name, Target& target, Integer least, Integer most,
                 const std::string& help) {
    const auto parse = [least, most](const std::string& word) {
      return static_cast<Integer>(
          parse_integer(word, static_cast<std::int64_t>(least), static_cast<std::int64_t>(most)));
    };
    Option added = value(name, "N", target, parse, help);
    if constexpr (std::integral<Target>) added.shown_default(std::to_string(target));
    return added;
  }

 private:
  struct Program;
  friend int run_program(const std::string&, const std::string&, std::vector<std::string>,
                         const std::function<void(Command&)>&, int (*)(const std::exception&));

  Command(CLI::App* app, Program* program) : app_(app), program_(program) {}
  Setter naming_errors(const std::string& name, const Setter& set);

  CLI::App* app_;
  Program* program_;
};

/// Parses the arguments as `declare` says, runs the chosen action, and turns errors into messages
/// and exit codes. `exit_code_for` judges the errors that are not the plumbing's own.
int run_program(const std::string& name, const std::string& help,
                std::vector<std::string> arguments, const std::function<void(Command&)>& declare,
                int (*exit_code_for)(const std::exception&));

}  // namespace amk
