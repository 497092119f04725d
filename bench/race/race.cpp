#include <amk/bench/race/race.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/progress.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <set>

namespace amk {

Referee::Referee(const std::vector<std::string>& command) {
  auto [its_input, our_output] = Descriptor::pipe();
  auto [our_input, its_output] = Descriptor::pipe();
  process_ = start_program(command, {its_input.number(), its_output.number(), -1});
  to_referee_ = std::move(our_output);
  from_referee_ = std::move(our_input);
  its_output = Descriptor();
  receive();
}

Referee::~Referee() {
  to_referee_ = Descriptor();
  wait_for(process_);
}

Json Referee::ask(const Json& message) {
  to_referee_.write(to_text(message) + "\n");
  return receive();
}

Json Referee::receive() {
  std::string line;
  std::array<char, 4096> chunk{};
  while (!line.ends_with('\n')) {
    const ssize_t count =
        TEMP_FAILURE_RETRY(read(from_referee_.number(), chunk.data(), chunk.size()));
    if (count <= 0) throw std::runtime_error("the Python part of amk compare has stopped");
    line.append(chunk.data(), static_cast<std::size_t>(count));
  }
  return Json::parse(line);
}

RaceResult run_race(Referee& referee, const NamedModel& model, const Field& field,
                    const Settings& settings, Clock::time_point deadline) {
  const auto seconds_left = [&] { return std::max(0.0, -seconds_since(deadline)); };
  std::map<std::string, const Contender*> by_name;
  Json start{{"budget", seconds_left()},
             {"timeout", settings.limits.seconds ? Json(*settings.limits.seconds) : Json()}};
  for (const Contender& contender : field.contenders) {
    by_name[contender.name()] = &contender;
    start["contenders"].push_back(
        {{"name", contender.name()}, {"order", to_string(contender.policy.order)}});
  }

  RaceResult result;
  StatusLine status;
  std::set<Label> labels;
  // A run's time limit leaves out its untimed parts, which the budget does not.
  interrupt_at(deadline);
  Json message = referee.ask(start);
  while (message.contains("contender")) {
    const Contender& contender = *by_name.at(message["contender"]);
    status.show(fmt::format("{:.0f} s left: {}, replicate {}, {} in the race: {}", seconds_left(),
                            message.value("stage", ""), message.value("replicate", 0) + 1,
                            message.value("racing", 0), contender.name()));
    const Case subject = model_case(model, contender.policy, settings.solvers.front());
    Limits limits = settings.limits;
    limits.seconds = message["timeout"];
    Json reply{{"label", ""}, {"seconds", 0}, {"left", 0}};
    try {
      const Record measured = measure_case(subject, limits, settings.seed_of(message["replicate"]));
      result.rows.push_back(make_row(subject, measured, settings, message["replicate"]));
      result.rows.back().erase("repetitions");
      result.rows.back()["stage"] = message["stage"];
      labels.insert(measured.label);
      result.unsound = has_wrong_answer(result.rows);
      reply = {{"label", to_string(measured.label)},
               {"seconds", measured.total_seconds()},
               {"left", result.unsound ? 0 : seconds_left()}};
    } catch (const Interrupted&) {
      reply["left"] = 0;  // with no time left, the referee concludes from what there is
    }
    message = referee.ask(reply);
  }

  interrupt_at(Clock::time_point::max());

  for (Json& row : message["table"]) {
    const std::optional<FormulaSize>& size = by_name.at(row["contender"])->size;
    row["clauses"] = size ? Json(size->clauses) : Json();
  }
  if (result.unsound) {
    message = {{"outcome", "undecided"},
               {"verdict", "FAILED: a contender gave a wrong answer, so there is no verdict."},
               {"best", Json::array()},
               {"table", Json::array()}};
  } else if (labels.contains(Label::sat) || labels.contains(Label::unsat)) {
    message["answer"] = labels.contains(Label::sat) ? "satisfiable" : "unsatisfiable";
  }
  result.conclusion = std::move(message);
  return result;
}

}  // namespace amk
