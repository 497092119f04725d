#pragma once

#include <amk/search/context.hpp>

#include <array>
#include <numeric>
#include <span>

namespace amk {

enum class Label { sat, unsat, ok, timeout, memout, too_large, crash, wrong };

/// The spelling in results files.
std::string_view to_string(Label label);

constexpr bool is_finished(Label label) { return label <= Label::ok; }
/// A fault fails the whole run.
constexpr bool is_fault(Label label) { return label >= Label::crash; }

/// A solver says `unknown` only at a limit of ours.
constexpr Label label_of(Answer answer) {
  if (answer == Answer::unknown) return Label::timeout;
  return answer == Answer::sat ? Label::sat : Label::unsat;
}

/// The limits of one job.
struct Limits {
  /// For encoding, loading and solving together. None means no limit.
  std::optional<double> seconds = std::nullopt;
  std::optional<std::uint64_t> memory_bytes = std::nullopt;
  std::uint64_t max_literals = default_max_literals;
};

/// Text that needs no heap. What does not fit is cut.
template <std::size_t Capacity>
class InlineText {
 public:
  void assign(std::string_view text) { size_ = text.copy(letters_.data(), Capacity); }
  std::string_view view() const { return {letters_.data(), size_}; }

 private:
  std::array<char, Capacity> letters_{};
  std::size_t size_ = 0;
};

/// How a job went. It holds no pointer, so that a worker can fill it in shared memory,
/// where what was known survives the worker's death.
class Record {
 public:
  struct Counter {
    InlineText<24> name;
    double value = 0;
  };

  /// Where an optimisation stood, after that much time in the phases.
  struct Bounds {
    double seconds = 0;
    std::optional<std::int64_t> cost;
    std::int64_t proved = 0;
  };

  Label label = Label::crash;
  InlineText<4000> note;
  /// Processor time within the phases, a solver program's included.
  double cpu_seconds = 0;

  void conclude(Label end, std::string_view why = {}) {
    label = end;
    note.assign(why);
  }

  double& seconds(Phase phase) { return seconds_[static_cast<std::size_t>(phase)]; }
  double seconds(Phase phase) const { return seconds_[static_cast<std::size_t>(phase)]; }
  double total_seconds() const { return std::accumulate(seconds_.begin(), seconds_.end(), 0.0); }

  /// Counters are the numeric fields of docs/results.md.
  void set(std::string_view name, double value);
  std::optional<double> get(std::string_view name) const;
  std::span<const Counter> counters() const { return {counters_.data(), counter_count_}; }

  /// Empty unless the job optimised. A long trace is thinned, but keeps its ends.
  std::span<const Bounds> trace() const { return {trace_.data(), trace_size_}; }
  void extend_trace(const Bounds& bounds);

 private:
  std::array<Bounds, 24> trace_;
  std::size_t trace_size_ = 0;
  std::array<double, phases.size()> seconds_{};
  std::array<Counter, 20> counters_;
  std::size_t counter_count_ = 0;
};

}  // namespace amk
