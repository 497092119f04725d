#include <amk/bench/compare/answer_proof.hpp>
#include <amk/bench/compare/comparison.hpp>
#include <amk/cnf/fingerprint.hpp>
#include <amk/engine/proof/proof_file.hpp>
#include <amk/engine/user_encoder/user_encoding.hpp>
#include <amk/support/build_info.hpp>
#include <amk/support/durable_file.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/progress.hpp>

#include <fmt/format.h>

#include <sstream>

namespace amk {
namespace {

constexpr std::string_view proof_stage = "proof";

/// Its contender would run under its name with another's formula.
void require_use(const std::string& flag, const std::string& path) {
  const auto is_for_flag = [&](const auto& made) {
    return made.first.weights.empty() == (flag == "--encoding");
  };
  if (std::ranges::any_of(program_at(path).stencils(), is_for_flag)) return;
  throw InputError(
      fmt::format("{} would never run: no constraint here needs {}", shown(path),
                  flag == "--encoding" ? "an at-most-k encoding" : "a weighted encoding"));
}

/// The contents of the user's files that a contender is made of.
std::string files_of(const Contender& contender) {
  if (contender.formula) return contender.formula->fingerprint();
  std::vector<std::string> words = contender.policy.flags();
  if (contender.program) {
    std::istringstream command(contender.program->command);
    words.assign(std::istream_iterator<std::string>(command), {});
  }
  std::string text = contender.program ? contender.program->command : "";
  for (const std::string& word : words) {
    std::error_code absent;
    if (names_program(word) && std::filesystem::is_regular_file(word, absent)) {
      text += contents_of(word);
    }
  }
  return text;
}

std::size_t count_runs(const auto& rounds) {
  std::size_t runs = 0;
  for (const Json& round : rounds) runs += round["contenders"].size();
  return runs;
}

}  // namespace

Comparison::Comparison(std::vector<NamedModel> models, const FieldRules& rules,
                       const Limits& limits, const std::filesystem::path& store)
    : models_(std::move(models)),
      field_(choose_field(models_, rules)),
      proves_(rules.proves),
      store_(store),
      reader_(store / "shards") {
  for (std::size_t place = 0; place < field_.size(); ++place) places_[field_[place].name] = place;
  settings_.seed = rules.seed;
  settings_.limits = limits;
  settings_.solvers = rules.solvers;
  for (const Contender& one : field_) {
    if (proves_ && !one.program) require_certifiable(one.policy, one.solver);
  }
}

Case Comparison::case_of(const Contender& contender, std::size_t model) const {
  const NamedModel& named = models_.at(model);
  if (contender.formula) return contender.formula->case_on(named, contender.solver);
  Case subject = model_case(named, contender.policy, contender.solver);
  if (contender.program) {
    subject.encoding = contender.program->name;
    subject.job = contender.program->job_on(named);
  }
  return subject;
}

void Comparison::prepare_encoders(Clock::time_point deadline) const {
  for (const Contender& contender : field_) {
    if (!contender.named || !contender.has_encoder_program()) continue;
    interrupt_at(deadline);
    try {
      for (std::size_t model = 0; model < models_.size(); ++model) {
        case_of(contender, model).prepare(settings_.limits);
      }
    } catch (const Interrupted&) {
      interrupt_at(Clock::time_point::max());
      throw_if_interrupted();
      throw LimitError(contender.name + " did not end within the time limit that --budget sets");
    }
    interrupt_at(Clock::time_point::max());
    const std::vector<std::string> flags = contender.flags();
    for (std::size_t index = 1; index < flags.size(); ++index) {
      if (names_program(flags[index])) require_use(flags[index - 1], flags[index]);
    }
  }
}

Json Comparison::run(Controller& controller, const Json& start, const Workers& workers,
                     std::optional<double> seconds) {
  // The controller plans by what the runs took, which leaves out Slurm's queue. So does the budget.
  const bool keeps_clock = seconds && !workers.on_slurm;
  Clock::time_point deadline = keeps_clock ? seconds_from_now(*seconds) : Clock::time_point::max();
  Json message = controller.ask(start);
  // Python's start may have used up a short budget, which should still end with a few runs.
  deadline = std::max(deadline, seconds_from_now(0.5));
  while (message.contains("rounds")) {
    const Json& asked = message["rounds"];
    bool is_whole = complete(asked, message.value("doing", ""), workers, deadline);
    const Places found = collect(asked);
    if (is_whole && proves_) is_whole = prove(found, workers, deadline);
    Json reply{{"rows", Json::array()}, {"stopped", !is_whole}, {"wrong", Json::array()}};
    for (const auto& [model, place] : found) reply["rows"].push_back({model, rows_[place]});
    has_wrong_answer(rows_);
    for (const Json& row : rows_) {
      if (row["label"] == "wrong") reply["wrong"].push_back(row["contender"]);
    }
    message = controller.ask(reply);
  }
  return message;
}

bool Comparison::complete(const Json& asked, const std::string& doing, const Workers& workers,
                          Clock::time_point deadline) {
  const std::size_t total = rows_.size() + count_runs(asked);
  const std::size_t done = total - count_runs(missing(asked));
  if (done > 0 && rows_.empty()) {
    fmt::print(stderr, "Resuming: {} of {} runs are done\n", done, total);
  }
  if (done < total && !interrupted() && Clock::now() < deadline) {
    Progress progress(done, total);
    const auto show = [&](std::size_t more, const std::string& job) {
      progress.update(std::min(done + more, total), job.empty() ? doing : job);
    };
    interrupt_at(deadline);
    rounds().run(workers, [&] { return missing(asked); }, show);
    interrupt_at(Clock::time_point::max());
  }
  const bool is_whole = missing(asked).empty();
  if (is_whole || !workers.on_slurm || interrupted()) return is_whole;
  throw LimitError(
      fmt::format("a Slurm task ended early; see the logs in {}. The same command resumes",
                  (store_ / "slurm").string()));
}

bool Comparison::prove(const Places& found, const Workers& workers, Clock::time_point deadline) {
  // One proof serves all replicates of a contender on a model.
  std::map<std::string, std::vector<Json*>> claims;
  Json asked = Json::array();
  for (const auto& [model, place] : found) {
    Json& row = rows_[place];
    if (!needs_proof(row)) continue;
    const Json round{{"model", model},
                     {"stage", proof_stage},
                     {"timeout", row["timeout_s"]},
                     {"contenders", Json::array({row["contender"]})}};
    std::vector<Json*>& alike = claims[key_of(round, row["contender"])];
    if (alike.empty()) asked.push_back(round);
    alike.push_back(&row);
  }
  const bool is_whole = complete(asked, "proofs", workers, deadline);
  for (const auto& [key, alike] : claims) {
    const auto proved = stored_.find(key);
    for (Json* row : alike) {
      apply_proof(*row, proved == stored_.end() ? Json{{"proof", "unfinished"}} : proved->second);
    }
  }
  return is_whole;
}

Rounds Comparison::rounds() const {
  return {store_, [this](const Json& round, ShardWriter& shard) { measure(round, shard); }};
}

void Comparison::measure(const Json& round, ShardWriter& shard) const {
  const int replicate = round.value("replicate", 0);
  Limits limits = settings_.limits;
  limits.seconds = round.at("timeout");
  for (const auto& run : round.at("contenders").items()) {
    const Clock::time_point start = Clock::now();
    const Contender& chosen = contender(run.key());
    if (round.value("stage", "") == proof_stage) {
      Json proved = prove_answer(models_.at(round.at("model")), chosen.policy, limits,
                                 store_ / ("proof-" + run.value().get<std::string>()));
      proved["key"] = run.value();
      shard.append(std::move(proved));
      continue;
    }
    const Case subject = case_of(chosen, round.at("model"));
    if (subject.prepare) subject.prepare(settings_.limits);
    Case prepared = subject;
    prepared.prepare = nullptr;  // an encoder's own run is not held to a race's short limits
    const Record record = measure_case(prepared, limits, settings_.seed_of(replicate));
    Json row = make_row(subject, record, settings_, replicate);
    row.erase("repetitions");
    if (const std::string stage = round.at("stage"); !stage.empty()) row["stage"] = stage;
    if (chosen.program) row["program"] = chosen.program->command;
    row.update({{"contender", chosen.name},
                {"timeout_s", *limits.seconds},
                {"spent_s", seconds_since(start)},
                {"key", run.value()}});
    shard.append(std::move(row));
  }
}

std::string Comparison::key_of(const Json& round, const std::string& name) {
  std::string& own = fingerprints_[name];
  if (own.empty()) {
    const Contender& one = contender(name);
    std::string& solver = fingerprints_[" " + one.solver.label()];
    if (solver.empty()) solver = one.solver.label() + one.solver.version();
    own = fingerprint(fmt::format("{} {} {} {} {} {} {} {} {}", build_info.commit, host_name(),
                                  solver, settings_.seed, settings_.limits.memory_bytes.value_or(0),
                                  settings_.limits.max_literals, case_of(one, 0).encoding,
                                  one.policy.name(), files_of(one)));
  }
  const NamedModel& model = models_.at(round.at("model"));
  return fingerprint(fmt::format("{} {} {} {} {} {}", own, model.name, model.fingerprint,
                                 round.value("stage", ""), round.value("replicate", 0),
                                 round.value("timeout", 0.0)));
}

std::vector<Json> Comparison::missing(const Json& rounds) {
  reader_.read_new([&](const std::string& line) {
    Json row = Json::parse(line, nullptr, false);
    if (!row.contains("key")) return;
    const std::string key = row["key"];
    for (const char* field : {"key", "commit"}) row.erase(field);
    stored_.emplace(key, std::move(row));
  });
  std::vector<Json> open;
  for (Json round : rounds) {
    Json keys = Json::object();
    for (const std::string name : round["contenders"]) {
      if (const std::string key = key_of(round, name); !stored_.contains(key)) keys[name] = key;
    }
    round["contenders"] = keys;
    if (!keys.empty()) open.push_back(std::move(round));
  }
  return open;
}

Comparison::Places Comparison::collect(const Json& rounds) {
  Places found;
  for (const Json& round : rounds) {
    for (const std::string name : round["contenders"]) {
      auto entry = stored_.extract(key_of(round, name));
      if (!entry) continue;
      // With another solver beside it, a contender has another name.
      entry.mapped()["contender"] = name;
      found.emplace_back(round["model"], rows_.size());
      rows_.push_back(std::move(entry.mapped()));
    }
  }
  return found;
}

}  // namespace amk
