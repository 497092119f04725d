#include <amk/engine/jobs/stopwatch.hpp>

#include <sys/resource.h>

#include <algorithm>

namespace amk {
namespace {

/// Lets a solver stop by itself, and so tell its effort, before it is killed.
constexpr std::chrono::milliseconds grace(50);
/// Set-up and checking are untimed. They get this beyond the time limit, at a stretch.
constexpr double untimed_seconds = 30;

double cpu_seconds() {
  timespec own{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &own);
  rusage children{};
  getrusage(RUSAGE_CHILDREN, &children);
  return static_cast<double>(own.tv_sec + children.ru_utime.tv_sec + children.ru_stime.tv_sec) +
         static_cast<double>(own.tv_nsec) * 1e-9 +
         static_cast<double>(children.ru_utime.tv_usec + children.ru_stime.tv_usec) * 1e-6;
}

long page_faults_so_far() {
  rusage own{};
  getrusage(RUSAGE_SELF, &own);
  return own.ru_minflt;
}

}  // namespace

void Stopwatch::restart() {
  record = {};
  since_ = Clock::now();
}

void Stopwatch::begin(Phase phase) {
  seconds_at_start_ = record.total_seconds();
  cpu_at_start_ = cpu_seconds();
  faults_at_start_ = page_faults_so_far();
  if (limits.seconds) deadline_ = seconds_from_now(*limits.seconds - record.total_seconds());
  phase_ = phase;
  since_.store(Clock::now(), std::memory_order_relaxed);
}

void Stopwatch::move_to(Phase phase) {
  if (!phase_) return begin(phase);
  const Clock::time_point now = Clock::now();
  record.seconds(*phase_) += std::chrono::duration<double>(now - since_.exchange(now)).count();
  phase_ = phase;
}

void Stopwatch::end() {
  if (!phase_) return;
  record.seconds(*phase_) += seconds_since(since_);
  phase_.reset();
  record.cpu_seconds += cpu_seconds() - cpu_at_start_;
  page_faults += page_faults_so_far() - faults_at_start_;
  since_ = Clock::now();
  deadline_ = Clock::time_point::max();
}

void Stopwatch::formula(const FormulaSize& size, int inputs) {
  // Of several formulas, the largest counts.
  if (static_cast<double>(size.literals) < record.get("literals").value_or(0)) return;
  // A count that ran out of bits is not known, so it is absent.
  const auto set_known = [&](std::string_view name, std::uint64_t number) {
    if (number != uncountable) record.set(name, static_cast<double>(number));
  };
  set_known("vars", saturating_add(size.aux_vars, static_cast<std::uint64_t>(inputs)));
  set_known("clauses", size.clauses);
  set_known("literals", size.literals);
}

void Stopwatch::count(std::string_view name, double value, Fold fold) {
  const double before = record.get(name).value_or(0);
  if (fold == Fold::sum) value += before;
  record.set(name, fold == Fold::largest ? std::max(value, before) : value);
}

void Stopwatch::bounds(std::optional<std::int64_t> cost, std::int64_t proved) {
  record.extend_trace({seconds_used(), cost, proved});
}

double Stopwatch::seconds_used() const {
  return record.total_seconds() + (phase_ ? seconds_since(since_) : 0);
}

std::optional<double> Stopwatch::seconds_left() const {
  if (!limits.seconds || !tells_time_left) return std::nullopt;
  return *limits.seconds - seconds_used();
}

bool Stopwatch::is_overdue() const {
  return limits.seconds && (Clock::now() - grace > deadline_.load() ||
                            seconds_since(since_) > *limits.seconds + untimed_seconds);
}

bool Stopwatch::cut_short() {
  if (!phase_) return false;
  record.seconds(*phase_) += seconds_since(since_);
  record.cpu_seconds += record.total_seconds() - seconds_at_start_;
  return true;
}

}  // namespace amk
