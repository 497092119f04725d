#include <amk/bench/race/race.hpp>
#include <amk/cli/commands.hpp>
#include <amk/cli/compare_text.hpp>
#include <amk/cli/model_options.hpp>
#include <amk/engine/write_formula.hpp>
#include <amk/support/durable_file.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/shell.hpp>

#include <fmt/format.h>

#include <fstream>
#include <set>

namespace amk {
namespace {

namespace fs = std::filesystem;

/// Kept back from the budget for writing the formula and the report.
constexpr double closing_seconds = 5;
constexpr double closing_share = 0.4;
/// Of a model's budget, what may go on finding formulas that repeat.
constexpr double sifting_share = 0.05;

struct CompareArguments {
  std::vector<std::string> models;
  std::string folder = "amk-compare";
  double budget = 60;
  Limits limits{.memory_bytes = std::uint64_t{2} << 30};
  FieldRules rules;
};

/// Writes the formula of the best contender that has one, and returns the command that does the
/// same.
std::string hand_over(const NamedModel& model, const Field& field, const Json& conclusion,
                      const fs::path& file) {
  for (const Json& row : conclusion["table"]) {
    const Contender& best =
        *std::ranges::find(field.contenders, row.value("contender", ""), &Contender::name);
    if (!best.size || !row.value("usable", false)) continue;
    std::vector<std::string> words = best.policy.flags();
    words.insert(words.begin(), {"amk", "encode"});
    words.push_back(model.path.starts_with('-') && model.path != "-" ? "./" + model.path
                                                                     : model.path);

    replace_file(file,
                 [&](std::FILE* stream) { write_formula(stream, *model.model, best.policy); });
    fmt::print("CNF by {}: {}\nMade by: {}\n", best.name(), file.string(), shell_line(words));
    return shell_line(words);
  }
  return "";
}

class Comparison {
 public:
  explicit Comparison(CompareArguments args) : args_(std::move(args)), folder_(args_.folder) {
    args_.rules.max_literals = args_.limits.max_literals;
    if (args_.rules.orders.empty())
      args_.rules.orders = {Order::given, Order::grouped, Order::random};
    settings_.seed = args_.rules.seed;
    settings_.limits = args_.limits;
    settings_.solvers = {args_.rules.solver};
    settings_.flags = {"--amk_solver=" + args_.rules.solver.label(),
                       fmt::format("--amk_seed={}", settings_.seed),
                       "--amk_order=given,grouped,random"};
    for (const std::string& path : args_.models) settings_.flags.push_back("--amk_model=" + path);
  }

  int run() {
    const Clock::time_point end =
        seconds_from_now(args_.budget - std::min(closing_seconds, closing_share * args_.budget));
    const std::vector<NamedModel> models = read_models(args_.models);
    require_own_folder();
    Referee referee(python_command("plots.race", {}));
    warm_up_solvers();
    catch_interrupts();
    for (std::size_t index = 0; index < models.size() && !interrupted(); ++index) {
      const double share = -seconds_since(end) / static_cast<double>(models.size() - index);
      const NamedModel& model = models[index];
      const std::string cnf =
          (models.size() == 1 ? "" : escape_name(model.name) + ".").append(best_formula_name);
      try {
        race(referee, model, share, folder_ / cnf);
      } catch (const std::runtime_error& error) {
        // One model that cannot be raced does not cost the others their results.
        exit_code_ = exit_code_for(error);
        if (exit_code_ == exit_check_failed) throw;
        fmt::print(stderr, "{}: {}\n", model.path, error.what());
      }
    }
    return close();
  }

 private:
  /// A folder of an earlier comparison is reused. Nobody else's files are overwritten.
  void require_own_folder() const {
    require_writable(results_file());
    const Json earlier = Json::parse(std::ifstream(results_file()), nullptr, false);
    if (earlier.is_object() && earlier.contains(Json::json_pointer("/context/amk_compare"))) return;
    for (const fs::path& path : fs::directory_iterator(folder_)) {
      const std::string name = path.filename();
      if (name == "results.json" || name == "index.html" || name == "report.md" ||
          name.ends_with(best_formula_name)) {
        throw InputError(path.string() + ": is not from amk compare; choose another folder");
      }
    }
  }

  /// An earlier race's formulas must not pass for this one's.
  void remove_stale_formulas() const {
    for (const fs::path& path : fs::directory_iterator(folder_)) {
      if (path.string().ends_with(best_formula_name) && !handed_over_.contains(path))
        fs::remove(path);
    }
  }

  void race(Referee& referee, const NamedModel& model, double seconds, const fs::path& cnf) {
    const Clock::time_point start = Clock::now();
    const std::string summary = describe(*model.model);
    fmt::print("{}: {}\n", escape_name(model.name), summary);
    const Field field =
        choose_field(*model.model, args_.rules, std::max(0.2, sifting_share * seconds));
    print_field(field);
    if (field.contenders.empty())
      throw LimitError("every formula is too large; see --max-literals");

    const auto literals = field.contenders.front().size.value_or(FormulaSize()).literals;
    const double writing_seconds = static_cast<double>(literals) / literals_per_second;
    RaceResult result =
        run_race(referee, model, field, settings_,
                 seconds_from_now(seconds - seconds_since(start) - writing_seconds));
    Json& conclusion = result.conclusion;
    print_conclusion(conclusion);
    const std::string command = hand_over(model, field, conclusion, cnf);
    if (!command.empty()) handed_over_.insert(cnf);
    conclusion["command"] = command;
    fmt::print("\n");
    conclusion.update({{"model", escape_name(model.name)},
                       {"solver", escape_name(settings_.solvers.front().label())},
                       {"summary", summary}});
    conclusions_.push_back(std::move(conclusion));
    std::ranges::move(result.rows, std::back_inserter(rows_));
  }

  int close() {
    if (conclusions_.empty() && !interrupted()) return exit_code_;
    remove_stale_formulas();
    warn_of_contention(rows_);
    const bool faulty = report_faults(rows_);
    Case any;
    any.solver = settings_.solvers.front();
    Json context = make_context(settings_, {{any}});
    // The race chooses these as it goes.
    for (const char* key : {"amk_suite", "amk_replicates", "amk_timeout_s"}) context.erase(key);
    context["amk_compare"] = conclusions_;
    if (interrupted()) context["amk_interrupted"] = true;
    replace_file(results_file(), results_as_json(context, rows_));

    // Also after Ctrl-C, or an earlier race's report would stand beside these results.
    const Descriptor unread = Descriptor::scratch_file();
    const auto report =
        python_command("plots.report", {"--output=" + args_.folder, "--", results_file()});
    const int status = wait_for(start_program(report, {-1, unread.number(), -1}));
    throw_if_interrupted();
    if (status != 0) throw std::runtime_error("the report ended with " + describe_status(status));
    fmt::print("Report: {}\n", (folder_ / "index.html").string());
    return faulty ? exit_check_failed : exit_code_;
  }

  fs::path results_file() const { return folder_ / "results.json"; }

  CompareArguments args_;
  fs::path folder_;
  Settings settings_;
  Json conclusions_ = Json::array();
  std::vector<Json> rows_;
  std::set<fs::path> handed_over_;
  int exit_code_ = exit_ok;
};

}  // namespace

void add_compare_command(Command& amk) {
  const auto args = std::make_shared<CompareArguments>();
  Command command = amk.subcommand("compare", "Race the encodings on your model");
  command.texts("models", args->models, "Models or folders of them; - is standard input")
      .value_name("MODEL")
      .required();
  command.text("-o,--output", args->folder, "Where the report and the best CNF go")
      .value_name("DIR");
  command.seconds("--budget", args->budget, "For all models and the report").shown_default("60");
  command.value("--solver", "NAME", args->rules.solver, solver_named,
                "cadical, z3, cadical+factor=1, or a DIMACS program");
  const auto add_encoding = [args](const auto& name) { args->rules.encodings.push_back(name); };
  const auto add_order = [&orders = args->rules.orders](const std::string& word) {
    if (std::ranges::count(orders, find_order(word)) == 0) orders.push_back(find_order(word));
  };
  command.list("--encoding", add_encoding, "Race only these: Seq,Totalizer");
  command.list("--order", add_order, "Race only these of given,grouped,random");
  command.seconds("--timeout", args->limits.seconds, "For one run; by default a sixth of the race");
  command.bytes("--memory", args->limits.memory_bytes, "For one run").shown_default("2G");
  command.integer<std::uint64_t>("--max-literals", args->limits.max_literals, 1, 1'000'000'000'000,
                                 "A larger formula is skipped");
  command.integer<std::uint64_t>("--seed", args->rules.seed, 0, std::uint64_t{1} << 52,
                                 "For the replicates and the random order");
  command.action([args] { return Comparison(*args).run(); });
}

}  // namespace amk
