#include <amk/bench/race/model_summary.hpp>
#include <amk/bench/race/study.hpp>
#include <amk/cnf/fingerprint.hpp>
#include <amk/engine/formula.hpp>
#include <amk/engine/user_encoder/user_encoding.hpp>
#include <amk/problems/random.hpp>
#include <amk/support/build_info.hpp>
#include <amk/support/durable_file.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

/// A cautious rate for writing a formula to a file.
constexpr double literals_per_second = 2e7;

/// The same whatever the order of the clauses and of their literals, which replicates shuffle.
std::uint64_t hash_of(const ClauseStore& clauses) {
  std::uint64_t formula = 0;
  std::uint64_t clause = 0;
  for (const std::int32_t word : clauses.words()) {
    clause += Random(static_cast<std::uint64_t>(word)).next();
    if (word == 0) formula += Random(std::exchange(clause, 0)).next();
  }
  return formula;
}

/// Where an optimisation ended, as penalties. To find no solution is worse than any.
Json optimisation_figures(const Record& record, const Objective& objective) {
  const auto penalty_at = [&](Weight cost) {
    return objective.maximize ? objective.best_cost - cost : cost - objective.best_cost;
  };
  Weight worst = 0;
  for (const WeightedLit& term : objective.terms) worst += term.weight;
  Json figures{{"penalty", worst + 1}};
  if (record.trace().empty()) return figures;
  const Record::Bounds& last = record.trace().back();
  figures["bound"] = penalty_at(last.proved);
  if (last.cost) figures.update({{"cost", *last.cost}, {"penalty", penalty_at(*last.cost)}});
  return figures;
}

Json figures_of(const Record& record, const Model& model) {
  Json figures{{"label", to_string(record.label)}, {"seconds", record.total_seconds()}};
  if (model.optimizes()) {
    figures.update(optimisation_figures(record, *model.objective));
  } else if (const auto literals = record.get("literals");
             literals && record.label != Label::too_large) {
    figures["writing"] = record.seconds(Phase::simplify) + record.seconds(Phase::encode) +
                         *literals / literals_per_second;
    figures["clauses"] = record.get("clauses").value_or(0);
  }
  return figures;
}

Json contender_entry(const Contender& contender) {
  Json levels = Json::object();
  for (const auto& [factor, level] : contender.levels) levels[factor] = level;
  return {{"name", contender.name},
          {"levels", levels},
          {"favourite", contender.favourite},
          {"from_user", contender.from_user},
          {"eligible", contender.eligible}};
}

}  // namespace

RaceStudy::RaceStudy(std::vector<NamedModel> models, const FieldRules& rules, const Limits& limits)
    : models_(std::move(models)),
      field_(choose_field(models_, rules)),
      optimizing_(rules.optimizing) {
  for (std::size_t place = 0; place < field_.size(); ++place) places_[field_[place].name] = place;
  settings_.seed = rules.seed;
  settings_.limits = limits;
  settings_.solvers = {rules.solver};
  settings_.flags = {"--amk_solver=" + rules.solver.label(),
                     fmt::format("--amk_seed={}", rules.seed), "--amk_order=given,grouped,random"};
  for (const NamedModel& model : models_) settings_.flags.push_back("--amk_model=" + model.path);
}

const Case& RaceStudy::case_of(const std::string& name, std::size_t model) const {
  if (const auto known = cases_.find({name, model}); known != cases_.end()) return known->second;
  const Contender& chosen = contender(name);
  const SolverSpec& solver = settings_.solvers.front();
  return cases_[{name, model}] = chosen.formula
                                     ? chosen.formula->case_on(models_.at(model), solver)
                                     : model_case(models_.at(model), chosen.policy, solver);
}

Json RaceStudy::description() const {
  Json description{{"optimizing", optimizing_}};
  for (const Contender& one : field_) description["contenders"].push_back(contender_entry(one));
  for (const NamedModel& one : models_) {
    description["models"].push_back({{"name", shown(one.name)}, {"traits", traits_of(one)}});
  }
  return description;
}

std::string RaceStudy::fingerprint() const {
  const SolverSpec& solver = settings_.solvers.front();
  const Limits& limits = settings_.limits;
  std::string text =
      fmt::format("{} {} {} {} {} {} {} {} {}", build_info.commit, host_name(), solver.label(),
                  solver.version(), settings_.seed, optimizing_, limits.seconds.value_or(0),
                  limits.memory_bytes.value_or(0), limits.max_literals);
  for (const NamedModel& model : models_) text.append(model.name).append(model.fingerprint);
  for (const Contender& one : field_) {
    text += one.name + (one.formula ? one.formula->fingerprint() : "");
    for (const std::string& word :
         one.from_user ? one.policy.flags() : std::vector<std::string>()) {
      if (names_program(word)) text += contents_of(word);
    }
  }
  return amk::fingerprint(text);
}

void RaceStudy::prepare(const Contender& contender) const {
  for (std::size_t model = 0; model < models_.size(); ++model) {
    const Case& subject = case_of(contender.name, model);
    if (subject.prepare) subject.prepare(settings_.limits);
  }
}

void RaceStudy::run_block(const Json& block, const std::function<void(Json)>& keep) const {
  const NamedModel& named = models_.at(block.at("model"));
  const Model& model = *named.model;
  const int replicate = block.at("replicate");
  for (const Json& run : block.at("runs")) {
    const Clock::time_point start = Clock::now();
    const Case& subject = case_of(run.at("contender"), block["model"]);
    if (subject.prepare) subject.prepare(settings_.limits);
    Limits limits = settings_.limits;
    limits.seconds = run.at("timeout");
    Json line{{"batch", block.at("batch")}};
    if (block.at("stage") == "inspect") {
      line["result"] = inspect(contender(run["contender"]), *named.stated, limits);
    } else {
      const Record record = measure_case(subject, limits, settings_.seed_of(replicate));
      line["result"] = figures_of(record, model);
      line["row"] = make_row(subject, record, settings_, replicate);
      line["row"].erase("repetitions");
      line["row"]["stage"] = block["stage"];
    }
    line["result"].update({{"model", block["model"]},
                           {"replicate", replicate},
                           {"contender", run["contender"]},
                           {"spent", seconds_since(start)}});
    keep(std::move(line));
  }
}

Json RaceStudy::inspect(const Contender& contender, const Model& model,
                        const Limits& limits) const {
  const Policy& policy = contender.policy;
  std::string formula;
  const auto job = [&](const Context& context, const Send& send) {
    // The probe's time depends on the formula without its facts, so that must agree too.
    const auto hash_under = [&](std::optional<bool> simplify) {
      Policy varied = policy;
      varied.simplify = simplify;
      return hash_of(build_formula(model, varied, context).clauses);
    };
    const Policy search{.strategy = policy.strategy, .objective = policy.objective};
    send(fmt::format("{} {} {}", hash_under(false),
                     policy.simplifies() ? hash_under(policy.simplify) : 0, search.name()));
    return Label::ok;
  };
  if (policy.has_formula() && !contender.formula) {
    run_job(job, limits, [&](std::string_view message) { formula = message; });
  }
  return {{"label", "ok"}, {"seconds", 0}, {"formula", formula}};
}

}  // namespace amk
