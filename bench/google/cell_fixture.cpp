#include <amk/bench/google/cell_fixture.hpp>
#include <amk/bench/google/run_reporter.hpp>

namespace amk {

CellFixture::CellFixture(const Cell& cell, const Settings& settings,
                         std::function<void(const std::string&)> before_measuring)
    : cell_(cell),
      settings_(settings),
      before_measuring_(std::move(before_measuring)),
      measured_(cell.size()),
      served_(cell.size()) {}

void CellFixture::run(benchmark::State& state, std::size_t contender) {
  const int replicate = served_[contender]++;
  if (replicate == std::ssize(measured_[contender])) {
    const std::uint64_t seed = settings_.seed_of(replicate);
    for (const Case* subject : running_order(cell_, seed)) {
      before_measuring_(subject->name());
      measured_[static_cast<std::size_t>(subject - cell_.data())].push_back(
          measure_case(*subject, settings_.limits, seed));
    }
  }
  const Record& measurement = measured_[contender][static_cast<std::size_t>(replicate)];
  while (state.KeepRunning()) state.SetIterationTime(measurement.total_seconds());
  // SkipWithError would drop the counters and the time of a timeout.
  state.SetLabel(std::string(to_string(measurement.label)));
  state.counters[worker_cpu_counter] = measurement.cpu_seconds;
  for (const char* counter : {"clauses", "conflicts"}) {
    if (const auto value = measurement.get(counter)) state.counters[counter] = *value;
  }
}

std::vector<Json> CellFixture::rows(std::size_t contender) const {
  std::vector<Json> result;
  for (const Record& measurement : measured_[contender]) {
    result.push_back(
        make_row(cell_[contender], measurement, settings_, static_cast<int>(result.size())));
  }
  return result;
}

}  // namespace amk
