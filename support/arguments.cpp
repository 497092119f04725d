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

/// The command line is settled without any work.
struct EarlyExit {
  int code;
};

CLI::Option* add_option(CLI::App& app, const std::string& usage, const Command::Setter& set,
                        const std::string& help) {
  const std::string name = usage.substr(0, usage.find(' '));
  const auto set_all = [set, name](const CLI::results_t& words) {
    try {
      std::ranges::for_each(words, set);
    } catch (const std::runtime_error&) {
      // run_program() ends the line with the error's own message.
      std::fputs((name.substr(name.rfind(',') + 1) + ": ").c_str(), stderr);
      throw;
    }
    return true;
  };
  CLI::Option* const added = app.add_option(name, set_all, help);
  added->type_name(name == usage ? "TEXT" : usage.substr(name.size() + 1));
  return help.empty() ? added->group("") : added;
}

}  // namespace

int exit_code_for(const std::exception& error) {
  if (dynamic_cast<const LimitError*>(&error) != nullptr) return exit_limit;
  return dynamic_cast<const InputError*>(&error) != nullptr ? exit_bad_input : exit_check_failed;
}

std::int64_t parse_integer(const std::string& text, std::int64_t least, std::int64_t most) {
  std::int64_t value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (stop != end || error != std::errc() || value < least || value > most) {
    throw InputError(fmt::format("'{}' is not a whole number from {} to {}", text, least, most));
  }
  return value;
}

double parse_seconds(const std::string& text) {
  constexpr double year = 365 * 86400.0;
  const auto seconds =
      parse_amount(text, {{"", 1}, {"s", 1}, {"ms", 1e-3}, {"m", 60}, {"h", 3600}});
  if (seconds && *seconds > 0 && *seconds <= year) return *seconds;
  throw InputError(fmt::format(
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
  throw InputError(fmt::format("'{}' is not a size from 16M to 100000G, such as 512M or 2G", text));
}

std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> items;
  for (const auto part : std::views::split(text, ',')) {
    std::string item(part.begin(), part.end());
    item.erase(item.find_last_not_of(' ') + 1).erase(0, item.find_first_not_of(' '));
    if (!item.empty()) items.push_back(std::move(item));
  }
  if (items.empty()) throw InputError("the list is empty");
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

Option& Option::shown_default(const std::string& value) {
  option_->default_str(value);
  return *this;
}

Command::Command(const std::string& name, const std::string& summary,
                 std::vector<std::string> arguments)
    : app_(std::make_shared<CLI::App>(summary, name)), arguments_(std::move(arguments)) {}

Option Command::option(const std::string& usage, const Setter& set, const std::string& help) {
  CLI::Option* const added = add_option(*app_, usage, set, help);
  // The last one wins, as in Google Benchmark, so that a flag can be appended to a command.
  return Option(usage.starts_with('-') ? added->take_last() : added);
}

Option Command::repeatable(const std::string& usage, const Setter& add, const std::string& help) {
  CLI::Option* const added = add_option(*app_, usage, add, help)->take_all();
  return Option(usage.starts_with('-') ? added : added->expected(1, -1)->allow_extra_args());
}

Option Command::list(const std::string& usage, const Setter& add, const std::string& help) {
  const auto add_all = [add](const auto& word) { std::ranges::for_each(split_list(word), add); };
  return repeatable(usage, add_all, help);
}

Option Command::flag(const std::string& name, bool& target, const std::string& help) {
  return Option(app_->add_flag(name, target, help));
}

void Command::toggle(const std::string& name, const Setter& set, const std::string& help) {
  CLI::Option* const on = app_->add_flag_callback("--" + name, [set] { set("on"); }, help);
  app_->add_flag_callback("--no-" + name, [set] { set("off"); }, "The opposite")->excludes(on);
}

Option Command::text(const std::string& usage, std::string& target, const std::string& help) {
  return value(usage, target, std::identity(), help).shown_default(target);
}

Option Command::texts(const std::string& usage, std::vector<std::string>& target,
                      const std::string& help) {
  return repeatable(usage, [&target](const std::string& word) { target.push_back(word); }, help);
}

void Command::parse(const std::string& footer) {
  app_->footer(footer);
  // CLI11 would take the next argument for the value of `--name=`.
  for (auto word = arguments_.begin(); word != arguments_.end(); ++word) {
    if (!word->starts_with("--") || word->find('=') != word->size() - 1) continue;
    word->pop_back();
    word = arguments_.emplace(word + 1);
  }
  try {
    app_->parse(std::vector(arguments_.rbegin(), arguments_.rend()));  // it takes from the back
  } catch (const CLI::ParseError& error) {
    const bool is_request = app_->exit(error) == 0;
    flush_output();
    throw EarlyExit{is_request ? exit_ok : exit_bad_input};
  }
}

std::vector<std::string> Command::parse_known(const std::string& footer) {
  app_->allow_extras();
  parse(footer);
  return app_->remaining();
}

int Command::dispatch(const std::vector<Program>& subcommands) {
  for (const auto& [name, summary, run] : subcommands) {
    app_->add_subcommand(name, summary);
    if (arguments_.empty() || strcasecmp(name.c_str(), arguments_[0].c_str()) != 0) continue;
    Command chosen(app_->get_name() + " " + name, summary,
                   {arguments_.begin() + 1, arguments_.end()});
    return run(chosen);
  }
  app_->require_subcommand(0, 1);
  parse();
  return fail(app_->help(), exit_bad_input);
}

int run_program(const Program& program, std::vector<std::string> arguments) {
  reset_inherited_state();
  // A quota's signal would end the program without a word; its error names the cause.
  std::signal(SIGXFSZ, SIG_IGN);
  Command command(program.name, program.summary, std::move(arguments));
  command.app_->set_version_flag(
      "--version", fmt::format("{} {} ({})", program.name, build_info.version, build_info.commit));
  try {
    const int code = program.run(command);
    flush_output();
    return code;
  } catch (const EarlyExit& early) {
    return early.code;
  } catch (const Interrupted&) {
    return fail("interrupted", interrupt_exit_code());
  } catch (const std::bad_alloc&) {
    return fail("out of memory", exit_limit);
  } catch (const std::system_error& error) {
    const int cause = error.code().value();
    if (cause == EPIPE) return 128 + SIGPIPE;  // the reader has had enough
    return fail(error.what(),
                cause == ENOSPC || cause == EDQUOT || cause == EFBIG ? exit_limit : exit_bad_input);
  } catch (const std::exception& error) {
    return fail(error.what(), exit_code_for(error));
  }
}

}  // namespace amk
