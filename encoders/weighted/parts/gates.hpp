#pragma once

#include <amk/cnf/variable_pool.hpp>
#include <amk/encoders/cardinality/network/clause_buffer.hpp>
#include <amk/encoders/cardinality/proof/meanings.hpp>

#include <optional>

namespace amk::weighted {

/// A short conjunction of literals, which saves the variable that would stand for it.
using Wire = network::Term;
using network::both;
using network::Conclusion;
using network::widest_wire;

inline constexpr Wire always{};

/// Of wires of width 1.
inline std::vector<Lit> literals_of(std::span<const Wire> wires) {
  std::vector<Lit> literals;
  literals.reserve(wires.size());
  for (const Wire& wire : wires) literals.push_back(wire.literal());
  return literals;
}

/// What a weighted encoding writes with. As with Builder, implications only define variables, and
/// prohibitions alone get the guard.
class Gates {
 public:
  void start(ClauseSink& sink, VariablePool& pool, std::optional<Lit> guard) {
    sink_ = &sink;
    meanings_ = Meanings::of_sink(sink);
    pool_ = &pool;
    guard_ = guard;
    broken_ = Conclusion::against(always, guard ? -guard->dimacs() : 0);
    buffer_.start(&sink);
  }
  /// Needed at the end, and before anything else writes to the sink.
  void flush() { buffer_.flush(); }

  ClauseSink& sink() const { return *sink_; }
  /// Null unless there is a proof. Then each new variable must get its meaning here.
  Meanings* meanings() const { return meanings_; }
  VariablePool& pool() const { return *pool_; }
  std::optional<Lit> guard() const { return guard_; }
  Lit fresh() { return pool_->fresh(); }

  /// The end of a prohibition.
  const Conclusion& broken() const { return broken_; }
  /// The premises are up to three wires, or a span of them.
  void clause(const Conclusion& end, const auto&... premises) { buffer_.add(end, premises...); }
  void imply(Lit result, const auto&... premises) { clause(Conclusion::of(result), premises...); }
  void forbid(const auto&... premises) { clause(broken_, premises...); }

 private:
  ClauseSink* sink_ = nullptr;
  Meanings* meanings_ = nullptr;
  VariablePool* pool_ = nullptr;
  std::optional<Lit> guard_;
  Conclusion broken_{};
  network::ClauseBuffer buffer_;
};

}  // namespace amk::weighted
