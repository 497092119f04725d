#pragma once

// CLI11 is slow to compile and wraps some numbers, so one file includes it and parses them here.

#include <amk/cnf/errors.hpp>

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace amk {

enum ExitCode : int { exit_ok = 0, exit_check_failed = 1, exit_bad_input = 2, exit_limit = 3 };

/// For InputError and LimitError. Any other error is a failed check.
int exit_code_for(const std::exception& error);

// These throw InputError.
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
  Option& shown_default(const std::string& value);

 private:
  CLI::Option* option_;
};

class Command;

/// A program, or one of its subcommands. `run` declares the options, parses them, does the work and
/// returns the exit code.
struct Program {
  std::string name;
  std::string summary;
  std::function<int(Command&)> run;
};

/// A command line. An option is declared as the help shows it, such as `-o,--output DIR`. One
/// without dashes is positional, and one without help is hidden.
class Command {
 public:
  using Setter = std::function<void(const std::string&)>;

  Command(const std::string& name, const std::string& summary, std::vector<std::string> arguments);

  /// An error from `set` is reported under the option's name.
  Option option(const std::string& usage, const Setter& set, const std::string& help);
  /// The same, but the option may be given many times.
  Option repeatable(const std::string& usage, const Setter& add, const std::string& help);
  /// The same, and each time with a list, whose items `add` takes.
  Option list(const std::string& usage, const Setter& add, const std::string& help);
  Option flag(const std::string& name, bool& target, const std::string& help);
  /// `--name` and `--no-name`, which give `set` "on" and "off".
  void toggle(const std::string& name, const Setter& set, const std::string& help);
  Option text(const std::string& usage, std::string& target, const std::string& help);
  Option texts(const std::string& usage, std::vector<std::string>& target, const std::string& help);

  /// Sets `target` to `convert(word)`.
  Option value(const std::string& usage, auto& target, auto convert, const std::string& help) {
    return option(
        usage, [&target, convert](const std::string& word) { target = convert(word); }, help);
  }

  /// `target` is an integer, whose value is the default, or a std::optional of one.
  template <class Target>
  Option integer(const std::string& usage, Target& target, std::int64_t least, std::int64_t most,
                 const std::string& help) {
    using Integer = typename decltype(std::optional(target))::value_type;
    const auto convert = [least, most](const std::string& word) {
      return static_cast<Integer>(parse_integer(word, least, most));
    };
    Option added = value(usage, target, convert, help);
    if constexpr (std::integral<Target>) added.shown_default(std::to_string(target));
    return added;
  }

  /// Sets the options' targets. After the help, the version or an error it does not return.
  void parse(const std::string& footer = "");
  /// The same, but returns unknown arguments instead of refusing them.
  std::vector<std::string> parse_known(const std::string& footer);
  /// In place of parse(): runs the subcommand that the first argument names.
  int dispatch(const std::vector<Program>& subcommands);

 private:
  friend int run_program(const Program&, std::vector<std::string>);

  std::shared_ptr<CLI::App> app_;
  std::vector<std::string> arguments_;
};

/// Runs it, and turns errors into messages and exit codes.
int run_program(const Program& program, std::vector<std::string> arguments);

}  // namespace amk
