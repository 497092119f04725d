#include <amk/bench/compare/answer_proof.hpp>
#include <amk/bench/compare/runs.hpp>
#include <amk/cnf/fingerprint.hpp>
#include <amk/engine/user_encoder/user_encoding.hpp>
#include <amk/support/build_info.hpp>
#include <amk/support/durable_file.hpp>
#include <amk/support/interrupt.hpp>

#include <fmt/format.h>

#include <sstream>

namespace amk {
namespace {

constexpr std::string_view proof_stage = "proof";

/// The contents of the user's files that a contender is made of.
std::string files_of(const Contender& contender) {
  if (contender.formula) return fingerprint(contender.formula->cnf.clauses.words());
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

/// One contender's row of a round, or in the stage of proofs its proof.
Json make_run(const Comparison& comparison, const Json& round, const Contender& contender,
              const std::string& key) {
  const Clock::time_point start = Clock::now();
  const CompareSettings& settings = comparison.settings;
  const std::string stage = round.at("stage");
  Limits limits = settings.limits;
  limits.seconds = round.at("timeout");
  if (stage == proof_stage) {
    return prove_answer(comparison.models.at(round.at("model")), contender.policy, limits,
                        settings.store() / ("proof-" + key));
  }
  const int replicate = round.at("replicate");
  const Case subject = comparison.case_of(contender, round.at("model"));
  subject.prepare(settings.limits);  // an encoder's own run is not held to a race's short limits
  const Record record = measure_case(subject, limits, settings.seed_of(replicate));
  Json row = make_row(subject, record, settings, replicate);
  row.erase("repetitions");
  if (!stage.empty()) row["stage"] = stage;
  if (contender.program) row["program"] = contender.program->command;
  row.update({{"contender", contender.name},
              {"timeout_s", *limits.seconds},
              {"spent_s", seconds_since(start)}});
  return row;
}

/// Serves the controller's rounds from the store, and measures what that lacks.
class RunStore {
 public:
  RunStore(const Comparison& comparison, Clock::time_point deadline, std::vector<Json>& rows)
      : comparison_(comparison), deadline_(deadline), rows_(rows) {}

  /// The reply to a message with `rounds`.
  Json answer(const Json& message) {
    bool is_whole = complete(message["rounds"], message.value("doing", ""));
    const Places found = collect(message["rounds"]);
    if (is_whole && settings_.proves) is_whole = prove(found);
    Json reply{{"rows", Json::array()}, {"stopped", !is_whole}, {"wrong", Json::array()}};
    for (const auto& [model, place] : found) reply["rows"].push_back({model, rows_[place]});
    relabel_refuted(rows_);
    for (const Json& row : rows_) {
      if (row["label"] == "wrong") reply["wrong"].push_back(row["contender"]);
    }
    return reply;
  }

 private:
  /// Of some rows: each one's model, and its place among all rows.
  using Places = std::vector<std::pair<std::size_t, std::size_t>>;

  /// Measures what the store lacks of the rounds. False if some is left.
  bool complete(const Json& asked, const std::string& doing) {
    const std::size_t total = rows_.size() + count_runs(asked);
    const std::size_t done = total - count_runs(missing(asked));
    if (done > 0 && rows_.empty())
      fmt::print(stderr, "Resuming: {} of {} runs are done\n", done, total);
    if (const InterruptAt limit(deadline_); done < total && !interrupted())
      rounds_of(comparison_).run([&] { return missing(asked); }, done, total, doing);
    const bool is_whole = missing(asked).empty();
    if (is_whole || !settings_.workers.on_slurm || interrupted()) return is_whole;
    throw LimitError(
        fmt::format("a Slurm task ended early; see the logs in {}. The same command resumes",
                    (settings_.store() / "slurm").string()));
  }

  /// The same for the proofs of those rows' answers, with which it marks the rows.
  bool prove(const Places& found) {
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
    const bool is_whole = complete(asked, "proofs");
    for (const auto& [key, alike] : claims) {
      const Json proved = stored_.contains(key) ? stored_[key] : Json{{"proof", "unfinished"}};
      for (Json* row : alike) apply_proof(*row, proved);
    }
    return is_whole;
  }

  std::string key_of(const Json& round, const std::string& name) {
    std::string& own = fingerprints_[name];
    if (own.empty()) {
      const Contender& one = comparison_.contender(name);
      std::string& solver = solver_versions_[one.solver.label()];
      if (solver.empty()) solver = one.solver.label() + one.solver.version();
      own = fingerprint(fmt::format(
          "{} {} {} {} {} {} {} {} {}", build_info.commit, host_name(), solver, settings_.seed,
          settings_.limits.memory_bytes.value_or(0), settings_.limits.max_literals,
          comparison_.case_of(one, 0).encoding, one.policy.name(), files_of(one)));
    }
    const NamedModel& model = comparison_.models.at(round.at("model"));
    return fingerprint(fmt::format("{} {} {} {} {} {} {}", own, model.name, model.fingerprint,
                                   model.stated->decimals, round.value("stage", ""),
                                   round.value("replicate", 0), round.value("timeout", 0.0)));
  }

  /// Each round with the keys of its runs that are not stored, by contender.
  std::vector<Json> missing(const Json& rounds) {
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

  /// Moves the rounds' rows from the store to the results.
  Places collect(const Json& rounds) {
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

  const Comparison& comparison_;
  const CompareSettings& settings_ = comparison_.settings;
  Clock::time_point deadline_;
  std::vector<Json>& rows_;
  std::map<std::string, std::string> fingerprints_;
  std::map<std::string, std::string> solver_versions_;
  ShardReader reader_{settings_.store() / "shards"};
  std::map<std::string, Json> stored_;
};

}  // namespace

Json run_comparison(const Comparison& comparison, Controller& controller, const Json& task,
                    Clock::time_point deadline, std::vector<Json>& rows) {
  Json message = controller.ask(task);
  // Python's start may have used up a short budget, which should still end with a few runs.
  RunStore store(comparison, std::max(deadline, seconds_from_now(0.5)), rows);
  while (message.contains("rounds")) message = controller.ask(store.answer(message));
  return message;
}

Rounds rounds_of(const Comparison& comparison) {
  const auto measure = [&](const Json& round, ShardWriter& shard) {
    for (const auto& run : round.at("contenders").items()) {
      Json row = make_run(comparison, round, comparison.contender(run.key()), run.value());
      row["key"] = run.value();
      shard.append(std::move(row));
    }
  };
  return {comparison.settings.workers, comparison.settings.store(), measure};
}

}  // namespace amk
