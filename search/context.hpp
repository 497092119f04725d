#pragma once

#include <amk/cnf/errors.hpp>
#include <amk/cnf/formula_size.hpp>
#include <amk/cnf/proof.hpp>
#include <amk/search/tuning.hpp>
#include <amk/solvers/solver.hpp>

#include <array>
#include <functional>
#include <memory>
#include <string_view>
#include <utility>

namespace amk {

class Exchange;
class Certificate;

enum class Phase { simplify, encode, load, solve };
inline constexpr std::array phases{Phase::simplify, Phase::encode, Phase::load, Phase::solve};

/// A solver's answer failed the check against the problem itself.
struct WrongAnswer : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Hears what the engine does. This one ignores it all.
class Observer {
 public:
  /// How a counter takes a further value.
  enum class Fold { last, sum, largest };

  virtual ~Observer() = default;
  /// One phase runs at a time. What lies between phases, such as checking, is no part of the work.
  virtual void begin(Phase /*phase*/) {}
  virtual void end() {}
  /// The running phase ends and another begins at once.
  virtual void move_to(Phase /*phase*/) {}
  /// A formula over `inputs` variables of the problem's own is about to be built, or is loaded.
  virtual void formula(const FormulaSize& /*size*/, int /*inputs*/) {}
  virtual void count(std::string_view /*name*/, double /*value*/, Fold /*fold*/) {}
  /// Where an optimisation stands.
  virtual void bounds(std::optional<std::int64_t> /*cost*/, std::int64_t /*proved*/) {}
  /// What remains of the time limit, if this observer keeps one.
  virtual std::optional<double> seconds_left() const { return std::nullopt; }
};

/// The circumstances of a question to the engine. The defaults give a plain, unwatched solve.
struct Context {
  std::shared_ptr<Observer> observer = std::make_shared<Observer>();
  std::uint64_t max_literals = default_max_literals;
  /// For heuristics that draw lots.
  std::uint64_t seed = 0;
  /// If given, stands between the engine and each solver. It is told how many of the variables are
  /// the problem's own.
  std::function<std::shared_ptr<Solver>(std::shared_ptr<Solver>, int)> wrap = nullptr;

  /// If given, hears in words what the engine chose, and why.
  std::function<void(const std::string&)> comment = nullptr;
  Tuning tuning = {};
  /// If given, other workers are on the same question. What the solver fixes then goes to them, so
  /// no clause may rule out a solution that is better than the best one known.
  const Exchange* exchange = nullptr;
  /// Asks the engine for a proof, which it starts once the model is flat.
  Certificate* certificate = nullptr;
  /// If given, it holds the rows of the flat model, and all that is concluded must be derived in
  /// it.
  mutable Proof* proof = nullptr;
  mutable std::optional<Phase> phase = std::nullopt;

  /// Does `work` as a phase, and returns what it returns. A phase that is running waits meanwhile,
  /// but what a pass encodes, loads and solves is all part of `simplify`.
  template <class Work>
  decltype(auto) during(Phase inner, Work&& work) const {
    const auto resume = [outer = phase](const Context* context) { context->switch_to(outer); };
    const std::unique_ptr<const Context, decltype(resume)> resuming(this, resume);
    switch_to(phase == Phase::simplify ? Phase::simplify : inner);
    return work();
  }

  void switch_to(std::optional<Phase> next) const {
    const std::optional<Phase> last = std::exchange(phase, next);
    if (last == next) return;
    if (!next) return observer->end();
    last ? observer->move_to(*next) : observer->begin(*next);
  }

  template <class Number>
  void count(std::string_view name, Number value, Observer::Fold fold = {}) const {
    observer->count(name, static_cast<double>(value), fold);
  }

  void say(const std::string& text) const {
    if (comment) comment(text);
  }

  bool out_of_time() const { return observer->seconds_left().value_or(1) <= 0; }

  /// Reports a predicted size. Throws LimitError if it is past the limit.
  void admit(const FormulaSize& size, int inputs) const {
    observer->formula(size, inputs);
    require_within(size, max_literals);
  }
};

}  // namespace amk
