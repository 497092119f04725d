#include <amk/bench/race/race.hpp>
#include <amk/cnf/fingerprint.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/progress.hpp>

#include <fmt/format.h>

#include <set>

namespace amk {
namespace {

/// Reading and starting may have used up a short budget, which should still end with a few runs.
constexpr double least_race_seconds = 0.5;

class RaceLoop {
 public:
  RaceLoop(const RaceStudy& study, Journal& journal, const RacePlan& plan)
      : study_(study), journal_(journal), plan_(plan) {
    set_left(plan.seconds);
  }

  RaceResult run(Controller& controller) {
    Json message = controller.ask(opening());
    while (message.contains("blocks")) message = controller.ask(answer(message));
    result_.conclusion = std::move(message);
    result_.left = left();
    return std::move(result_);
  }

 private:
  double left() const { return std::max(0.0, -seconds_since(deadline_)); }
  void set_left(double seconds) { deadline_ = seconds_from_now(seconds); }

  Json opening() {
    if (!journal_.batch("start").left) {
      journal_.close_batch("start", std::max(left(), least_race_seconds));
    }
    set_left(journal_.batch("start").left.value_or(0));
    const std::optional<double> timeout = study_.settings().limits.seconds;
    Json start = study_.description();
    start.update(
        {{"budget", journal_.batch("start").left.value_or(0)},
         {"jobs", plan_.slurm ? plan_.slurm->tasks : plan_.jobs},
         {"timeout", timeout ? Json(*timeout) : Json()},
         {"default_solver", study_.settings().solvers.front().label() == SolverSpec().label()}});
    return start;
  }

  Json answer(const Json& request) {
    const std::string name = fmt::format("{}-{}", ++batches_, fingerprint(to_text(request)));
    if (const std::optional<double> then = journal_.batch(name).left) {
      set_left(*then);
    } else if (!result_.unsound && !interrupted()) {
      measure(request, name);
      if (!interrupted()) journal_.close_batch(name, left());
    }
    const Journal::Batch& batch = journal_.batch(name);
    Json results = Json::array();
    for (const auto& [run, line] : batch.lines) {
      results.push_back(line["result"]);
      if (line.contains("row")) keep(line);
    }
    // With no time left, the controller concludes from what there is.
    return {{"results", results},
            {"left", result_.unsound ? 0 : batch.left.value_or(0)},
            {"unsound", result_.unsound}};
  }

  void measure(const Json& request, const std::string& name) {
    std::vector<Json> blocks;
    for (const Json& asked : request["blocks"]) {
      Json block{{"batch", name}, {"stage", request["stage"]}};
      block.update(asked);
      if (!journal_.batch(name).has(block)) blocks.push_back(std::move(block));
    }
    const std::string stage = request["stage"] == "confirm" ? "the final" : "the screen";
    const auto show = [&](double seconds, const std::string& detail) {
      status_.show(fmt::format("at most {:.0f} s left: {}, {} runs so far{}",
                               std::ceil(seconds + plan_.closing_seconds), stage,
                               result_.rows.size(), detail));
    };
    if (plan_.slurm && request["stage"] != "inspect") {
      const double before = left();
      const auto on_poll = [&](const auto& job) { show(before, ", and the queue for " + job); };
      set_left(before -
               (before > 0 ? run_on_slurm(blocks, journal_, *plan_.slurm, before, on_poll) : 0));
      return;
    }
    // A run's time limit leaves out its untimed parts, which the budget does not.
    interrupt_at(deadline_);
    run_locally(study_, blocks, journal_, plan_.jobs, [&] { show(left(), ""); });
    interrupt_at(Clock::time_point::max());
  }

  /// Holding all rows against each other takes long, so only a new claim sets that off.
  void keep(const Json& line) {
    const Json& result = line["result"];
    result_.rows.push_back(line["row"]);
    const Json claim{result["model"], result["label"], result.value("cost", Json()),
                     result.value("bound", Json())};
    if (claims_.insert(to_text(claim)).second) result_.unsound |= has_wrong_answer(result_.rows);
  }

  const RaceStudy& study_;
  Journal& journal_;
  const RacePlan& plan_;
  std::set<std::string> claims_;
  Clock::time_point deadline_;
  int batches_ = 0;
  StatusLine status_;
  RaceResult result_;
};

}  // namespace

RaceResult run_race(const RaceStudy& study, Controller& controller, Journal& journal,
                    const RacePlan& plan) {
  return RaceLoop(study, journal, plan).run(controller);
}

}  // namespace amk
