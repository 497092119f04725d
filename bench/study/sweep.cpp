#include <amk/bench/cases/catalogue.hpp>
#include <amk/bench/study/sweep.hpp>
#include <amk/support/build_info.hpp>
#include <amk/support/durable_file.hpp>
#include <amk/support/progress.hpp>

#include <fmt/format.h>

#include <ranges>

namespace amk {
namespace {

namespace fs = std::filesystem;

Json settings_of(const Settings& settings) {
  std::vector<std::string> solvers(settings.solvers.size());
  std::ranges::transform(settings.solvers, solvers.begin(), &SolverSpec::label);
  Json bounds = Json::array();
  for (const auto& [numerator, denominator, offset] : settings.k) {
    bounds.push_back(numerator == 0
                         ? Json(offset)
                         : Json(fmt::format("{}n/{}{:+}", numerator, denominator, offset)));
  }
  Json stored{{"suite", to_string(settings.suite)},
              {"seed", settings.seed},
              {"replicates", settings.replicates},
              {"timeout", settings.limits.seconds.value_or(0)},
              {"memory", settings.limits.memory_bytes.value_or(0)},
              {"max_literals", settings.limits.max_literals},
              {"filter", settings.filter},
              {"n", settings.n},
              {"k", bounds},
              {"solver", solvers}};
  for (const Catalogue& catalogue : catalogues()) {
    for (const CaseFlag& factor : catalogue.factors) {
      Json& values = stored[factor.name] = Json::array();
      for (const std::string& word : settings.chosen(factor.name)) {
        values.push_back(word == "on" || word == "off" ? Json(word == "on") : Json(word));
      }
    }
  }
  // Through text and back, as the stored ones have been.
  return Json::parse(to_text(stored));
}

[[noreturn]] void refuse(const SweepFolder& folder, const std::string& difference) {
  throw InputError(fmt::format(
      "{}: holds a sweep with other settings: {}. Repeat its flags, or choose another folder",
      folder.root.string(), difference));
}

void require_same(const SweepFolder& folder, const Json& stored, const Json& wanted) {
  for (const auto& item : stored.items()) {
    const Json now = wanted.value(item.key(), Json());
    if (now == item.value()) continue;
    refuse(folder, fmt::format("{} was {:.200} and is now {:.200}", item.key(),
                               to_text(item.value()), to_text(now)));
  }
}

}  // namespace

Sweep::Sweep(SweepFolder folder, Settings settings, std::vector<Cell> cells)
    : folder_(std::move(folder)), settings_(std::move(settings)), cells_(std::move(cells)) {
  if (fs::exists(folder_.manifest())) {
    resume();
  } else {
    start();
  }
  fs::create_directories(folder_.shards());
}

void Sweep::start() {
  for (const fs::path& path : {folder_.results(), folder_.shards()}) {
    if (!fs::exists(path)) continue;
    throw InputError(path.string() +
                     ": exists, with no sweep.json beside it; choose another folder");
  }
  Json cases = Json::array();
  for (const Case& subject : std::views::join(cells_)) {
    cases.push_back({{"name", subject.name()}});
    if (!subject.input.empty()) cases.back()["input"] = subject.input;
  }
  replace_file(folder_.manifest(), to_text({{"amk_format", std::to_string(results_format)},
                                            {"settings", settings_of(settings_)},
                                            {"context", make_context(settings_, cells_)},
                                            {"cases", cases}}) +
                                       "\n");
}

void Sweep::resume() {
  const Json stored = folder_.read_manifest();
  folder_.refuse_foreign_results();
  require_same(folder_, stored["settings"], settings_of(settings_));
  const bool same_build = stored["context"].value("amk_commit", "") == build_info.commit;

  std::map<std::string, std::string> inputs;
  for (const Json& entry : stored["cases"]) inputs[entry.at("name")] = entry.value("input", "");
  for (Cell& cell : cells_) {
    std::erase_if(cell, [&](const Case& subject) {
      const auto entry = inputs.extract(subject.name());
      // A later version may have more cases; the sweep keeps those that it began with.
      if (!entry && same_build) refuse(folder_, subject.name() + " is not among its cases");
      if (entry && entry.mapped() != subject.input) {
        refuse(folder_, "the input of " + subject.name() + " has changed");
      }
      return !entry;
    });
  }
  std::erase_if(cells_, [](const Cell& cell) { return cell.empty(); });
  if (!inputs.empty()) refuse(folder_, "it also has " + inputs.begin()->first);
}

void Sweep::require_same_solvers() const {
  const Json began = folder_.read_manifest()["context"];
  const Json now = Json::parse(to_text(make_context(settings_, cells_)));
  require_same(folder_, began.value("amk_solvers", Json::object()), now["amk_solvers"]);
  if (began.value("amk_commit", "") != build_info.commit) {
    fmt::print(stderr,
               "This sweep began under commit {}. New rows will carry the commit {}, and a report "
               "judges the two apart. For one verdict, sweep again in a new folder.\n",
               began.value("amk_commit", ""), build_info.commit);
  }
}

std::size_t Sweep::done(const StoredRows& stored) const {
  std::size_t count = 0;
  for (const Cell& cell : cells_) {
    for (int replicate = 0; replicate < settings_.replicates; ++replicate) {
      count += stored.measured(cell.front().cell(), replicate);
    }
  }
  return count;
}

std::vector<Json> Sweep::missing(const StoredRows& stored) const {
  std::vector<Json> rounds;
  for (int replicate = 0; replicate < settings_.replicates; ++replicate) {
    for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
      if (stored.measured(cells_[cell].front().cell(), replicate) < cells_[cell].size()) {
        rounds.push_back({cell, replicate});
      }
    }
  }
  return rounds;
}

void Sweep::run(const StoredRows& stored, const Workers& workers) const {
  const auto measure = [&](const Json& round, ShardWriter& shard) {
    const int replicate = round.at(1);
    const std::uint64_t seed = settings_.seed_of(replicate);
    for (const Case* subject : running_order(cells_.at(round.at(0)), seed)) {
      if (stored.measured_here(*subject, replicate)) continue;
      const Record record = measure_case(*subject, settings_.limits, seed);
      shard.append(make_row(*subject, record, settings_, replicate));
    }
  };
  warm_up_solvers();
  const Rounds rounds{folder_.root, measure};
  if (!workers.task_plan.empty()) return rounds.run_task(workers);
  const std::size_t before = done(stored);
  Progress progress(before, total());
  rounds.run(
      workers, [&] { return missing(StoredRows(folder_.shards())); },
      [&](std::size_t more, const std::string& job) {
        progress.update(std::min(before + more, total()), job);
      });
}

}  // namespace amk
