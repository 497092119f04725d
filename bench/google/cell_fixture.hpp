#pragma once

#include <amk/bench/results/results.hpp>
#include <amk/support/progress.hpp>

#include <benchmark/benchmark.h>

namespace amk {

/// The Google Benchmark fixture of one cell. The library asks for all repetitions of one case in a
/// row, which would let a machine's drift pass for a difference. So the first request for a
/// replicate measures it for all contenders, and the others' turns are served from that.
class CellFixture {
 public:
  /// `before_measuring` is told each case's name.
  CellFixture(const Cell& cell, const Settings& settings,
              std::function<void(const std::string&)> before_measuring);

  /// One repetition of one contender.
  void run(benchmark::State& state, std::size_t contender);

  /// What has been measured of a contender, by replicate.
  std::vector<Json> rows(std::size_t contender) const;

 private:
  const Cell& cell_;
  const Settings& settings_;
  std::function<void(const std::string&)> before_measuring_;
  std::vector<std::vector<Record>> measured_;
  std::vector<int> served_;
};

}  // namespace amk
