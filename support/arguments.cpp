#include <amk/support/arguments.hpp>
#include <amk/support/build_info.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/process.hpp>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <strings.h>

#include <charconv>
#include <ranges>

namespace amk {
namespace {

struct Unit {
  const char* name;
  double factor;
};

/// A number with one of the units after it, if the text is that.
std::optional<double> parse_amount(const std::string& text, std::initializer_list<Unit> units) {
  double number = 0;
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  for (const Unit& unit : units) {
    if (error == std::errc() && strcasecmp(unit.name, rest) == 0) return number * unit.factor;
  }
  return std::nullopt;
}

int fail(std::string_view message, int code) {
  // Unlike fmt::print, this does not throw if standard error is on the same full disk.
  std::fputs(fmt::format("{}\n", message).c_str(), stderr);
  return code;
}

/// False if the command line asked only for the help or the version, which is then printed.
bool parse_command_line(CLI::App& app, std::vector<std::string> arguments) {
  // CLI11 would take the next argument for the value of `--name=`.
  for (auto word = arguments.begin(); word != arguments.end(); ++word) {
    if (!word->starts_with("--") || word->find('=') != word->size() - 1) continue;
    word->pop_back();
    word = arguments.emplace(word + 1);
  }
  std::ranges::reverse(arguments);  // CLI11 takes them from the back
  try {
    app.parse(std::move(arguments));
  } catch (const CLI::Success& request) {
    app.exit(request);
    flush_output();
    return false;
  }
  return true;
}

}  // namespace

std::int64_t parse_integer(const std::string& text, std::int64_t least, std::int64_t most) {
  std::int64_t value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (stop != end || error != std::errc() || value < least || value > most) {
    throw UsageError(fmt::format("'{}' is not a whole number from {} to {}", text, least, most));
  }
  return value;
}

double parse_seconds(const std::string& text) {
  constexpr double year = 365 * 86400.0;
  const auto seconds =
      parse_amount(text, {{"", 1}, {"s", 1}, {"ms", 1e-3}, {"m", 60}, {"h", 3600}});
  if (seconds && *seconds > 0 && *seconds <= year) return *seconds;
  throw UsageError(fmt::format(
      "'{}' is not a time above 0 and up to a year, such as 2.5, 100ms, 5m or 1h", text));
}

std::uint64_t parse_bytes(const std::string& text) {
  constexpr double mega = 1 << 20;
  constexpr double giga = 1 << 30;
  const auto bytes = parse_amount(text, {{"", mega},
                                         {"M", mega},
                                         {"MB", mega},
                                         {"MiB", mega},
                                         {"G", giga},
                                         {"GB", giga},
                                         {"GiB", giga}});
  if (bytes && *bytes >= 16 * mega && *bytes <= 1e5 * giga)
    return static_cast<std::uint64_t>(*bytes);
  throw UsageError(fmt::format("'{}' is not a size from 16M to 100000G, such as 512M or 2G", text));
}

std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> items;
  for (const auto part : std::views::split(text, ',')) {
    std::string item(part.begin(), part.end());
    item.erase(item.find_last_not_of(' ') + 1).erase(0, item.find_first_not_of(' '));
    if (!item.empty()) items.push_back(std::move(item));
  }
  if (items.empty()) throw UsageError("the list is empty");
  return items;
}

Option& Option::required() {
  option_->required()->default_str("");
  return *this;
}

Option& Option::excludes(const Option& other) {
  option_->excludes(other.option_);
  return *this;
}

Option& Option::needs(const Option& other) {
  option_->needs(other.option_);
  return *this;
}

Option& Option::hidden() {
  option_->group("");
  return *this;
}

Option& Option::value_name(const std::string& name) {
  option_->type_name(name);
  return *this;
}

Option& Option::shown_default(const std::string& value) {
  option_->default_str(value);
  return *this;
}

struct Command::Program {
  std::function<int()> chosen;
  /// While an option's value is being taken: what its errors start with.
  std::string blame;
};

Command::Setter Command::naming_errors(const std::string& name, const Setter& set) {
  return [program = program_, name, set](const std::string& word) {
    program->blame = name.substr(name.rfind(',') + 1) + ": ";
    set(word);
    program->blame.clear();
  };
}

Command Command::subcommand(const std::string& name, const std::string& help) {
  app_->require_subcommand(0, 1);
  return {app_->add_subcommand(name, help), program_};
}

void Command::action(std::function<int()> run) {
  app_->callback([app = app_, program = program_, run = std::move(run)] {
    if (app->get_subcommands().empty()) program->chosen = run;
  });
}

void Command::footer(const std::string& text) { app_->footer(text); }

void Command::keep_unknown(std::vector<std::string>& target) {
  app_->allow_extras()->parse_complete_callback(
      [app = app_, &target] { target = app->remaining(); });
}

Option Command::option(const std::string& name, const Setter& set, const std::string& help) {
  CLI::Option* added = app_->add_option_function<std::string>(name, naming_errors(name, set), help);
  // The last one wins, as in Google Benchmark, so that a flag can be appended to a command.
  if (name.starts_with('-')) added->take_last();
  return Option(added);
}

Option Command::repeatable(const std::string& name, const Setter& add, const std::string& help) {
  const auto add_all = [add = naming_errors(name, add)](const CLI::results_t& words) {
    std::ranges::for_each(words, add);
    return true;
  };
  CLI::Option* added = app_->add_option(name, add_all, help)->type_name("TEXT")->take_all();
  if (!name.starts_with('-')) added->expected(1, -1)->allow_extra_args();
  return Option(added);
}

Option Command::flag(const std::string& name, bool& target, const std::string& help) {
  return Option(app_->add_flag(name, target, help));
}

Option Command::toggle(const std::string& name, const std::function<void(bool)>& set,
                       const std::string& help) {
  CLI::Option* const on = app_->add_flag_callback("--" + name, [set] { set(true); }, help);
  app_->add_flag_callback("--no-" + name, [set] { set(false); }, "The opposite")->excludes(on);
  return Option(on);
}

Option Command::text(const std::string& name, std::string& target, const std::string& help) {
  return value(name, "TEXT", target, std::identity(), help).shown_default(target);
}

Option Command::bytes(const std::string& name, std::optional<std::uint64_t>& target,
                      const std::string& help) {
  return value(name, "SIZE", target, parse_bytes, help);
}

Option Command::list(const std::string& name, const Setter& add, const std::string& help) {
  const auto add_all = [add](const auto& word) { std::ranges::for_each(split_list(word), add); };
  return repeatable(name, add_all, help).value_name("LIST");
}

Option Command::texts(const std::string& name, std::vector<std::string>& target,
                      const std::string& help) {
  return repeatable(name, [&target](const std::string& word) { target.push_back(word); }, help);
}

int run_program(const std::string& name, const std::string& help,
                std::vector<std::string> arguments, const std::function<void(Command&)>& declare,
                int (*exit_code_for)(const std::exception&)) {
  reset_inherited_state();
  // A quota's signal would end the program without a word; its error names the cause.
  std::signal(SIGXFSZ, SIG_IGN);
  CLI::App app(help, name);
  app.ignore_case();
  app.set_version_flag("--version",
                       fmt::format("{} {} ({})", name, build_info.version, build_info.commit));
  Command::Program program;
  Command command(&app, &program);
  try {
    declare(command);
    if (!parse_command_line(app, std::move(arguments))) return exit_ok;
    if (!program.chosen) return fail(app.help(), exit_bad_input);
    const int code = program.chosen();
    flush_output();
    return code;
  } catch (const CLI::ParseError& error) {
    app.exit(error);
    return exit_bad_input;
  } catch (const Interrupted&) {
    return fail("interrupted", interrupt_exit_code());
  } catch (const std::bad_alloc&) {
    return fail("out of memory", exit_limit);
  } catch (const UsageError& error) {
    return fail(program.blame + error.what(), exit_bad_input);
  } catch (const std::system_error& error) {
    const int cause = error.code().value();
    if (cause == EPIPE) return 128 + SIGPIPE;  // the reader has had enough
    return fail(error.what(),
                cause == ENOSPC || cause == EDQUOT || cause == EFBIG ? exit_limit : exit_bad_input);
  } catch (const std::exception& error) {
    return fail(program.blame + error.what(), exit_code_for(error));
  }
}

}  // namespace amk
