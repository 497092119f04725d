#pragma once

#include <amk/cnf/variable_pool.hpp>
#include <amk/encoders/cardinality/proof/meanings.hpp>
#include <amk/encoders/cardinality/wire.hpp>

#include <cstring>
#include <optional>
#include <span>

namespace amk {

/// A run of literals, indexed as the papers do it: by a signed number.
class Lits {
 public:
  Lits(const Lit* first, int size) : first_(first), size_(size) {}
  explicit Lits(std::span<const Lit> all) : Lits(all.data(), static_cast<int>(all.size())) {}

  int size() const { return size_; }
  Lit operator[](int index) const {
    assert(0 <= index && index < size_);
    return first_[index];
  }
  std::span<const Lit> all() const { return {first_, static_cast<std::size_t>(size_)}; }
  Lits first(int count) const { return {first_, count}; }
  Lits from(int index) const { return {first_ + index, size_ - index}; }

 private:
  const Lit* first_;
  int size_;
};

/// Writes implications into room that was set aside for them, with no check per clause.
class Batch {
 public:
  explicit Batch(std::int32_t* out) : out_(out) {}

  void imply(Lit a, Lit result) { put(~a, result); }
  void imply(Lit a, Lit b, Lit result) { put(~a, ~b, result); }
  void imply(Lit a, Lit b, Lit c, Lit result) { put(~a, ~b, ~c, result); }

 private:
  template <class... Literals>
  void put(Literals... lits) {
    ((*out_++ = lits.dimacs()), ...);
    *out_++ = 0;
  }

  std::int32_t* out_;
};

/// What an encoding writes with. Implications define variables, and can be met whatever the inputs
/// are. Prohibitions state the bound, so they alone get the guard; a broken bound then propagates
/// to the guard.
class Builder {
 public:
  Builder(ClauseSink& sink, VariablePool& pool, std::optional<Lit> guard)
      : sink_(sink), meanings_(Meanings::of_sink(sink)), pool_(pool), guard_(guard) {}

  ClauseSink& sink() const { return sink_; }
  /// Null unless there is a proof. Then each new variable must get its meaning here.
  Meanings* meanings() const { return meanings_; }
  VariablePool& pool() const { return pool_; }
  std::optional<Lit> guard() const { return guard_; }
  void set_guard(Lit guard) { guard_ = guard; }

  Lit fresh() { return pool_.fresh(); }
  VarBlock fresh(int count) { return pool_.fresh_block(static_cast<std::uint64_t>(count)); }
  /// The variables that are to come, for giving them their meanings beforehand.
  VarBlock next(int count) const { return pool_.next_block(static_cast<std::uint64_t>(count)); }

  /// All but the last of the literals together imply the last.
  void imply(std::convertible_to<Lit> auto... lits) {
    Batch(sink_.append(sizeof...(lits) + 1, 1)).imply(lits...);
  }
  /// Any other clause that only defines variables.
  void define(const auto&... lits) { sink_.add(lits...); }

  /// Room for exactly this many implications of two, three and four literals. Fill it before
  /// writing anything else.
  Batch batch(int binary, int ternary, int quaternary = 0) {
    const std::int64_t words = 3LL * binary + 4LL * ternary + 5LL * quaternary;
    const std::int64_t clauses = std::int64_t{binary} + ternary + quaternary;
    return Batch(
        sink_.append(static_cast<std::size_t>(words), static_cast<std::uint64_t>(clauses)));
  }

  /// Not all of the literals are true.
  void forbid(std::convertible_to<Lit> auto... lits) {
    if (guard_) [[unlikely]] {
      sink_.add(~lits..., ~*guard_);
    } else {
      sink_.add(~lits...);
    }
  }
  void forbid_all(std::span<const Lit> lits) {
    std::int32_t* out = sink_.append(lits.size() + (guard_ ? 2 : 1), 1);
    for (const Lit lit : lits) *out++ = -lit.dimacs();
    if (guard_) *out++ = -guard_->dimacs();
    *out = 0;
  }

  /// Up to three wires together imply `end`.
  void clause(const Conclusion& end, const std::same_as<Wire> auto&... premises) {
    std::int32_t* out = sink_.room(ClauseSink::spare_words);
    ((out = put(out, premises)), ...);
    close(out, end);
  }
  void clause(const Conclusion& end, std::span<const Wire> premises) {
    std::size_t words = ClauseSink::spare_words;
    for (const Wire& premise : premises) words += static_cast<std::size_t>(premise.width);
    std::int32_t* out = sink_.room(words);
    for (const Wire& premise : premises) out = put(out, premise);
    close(out, end);
  }
  void clause(Lit result, const auto&... premises) { clause(Conclusion::of(result), premises...); }

  /// The end of a prohibition: `partner` is false, or else the guard.
  Conclusion broken(const Wire& partner = always) const {
    Conclusion end{{partner.words[0], partner.words[1], partner.words[2]}, partner.width};
    if (guard_) end.words[static_cast<std::size_t>(end.width++)] = -guard_->dimacs();
    return end;
  }

 private:
  /// Widths vary from one wire to the next, so a loop over a wire's literals would be mispredicted.
  /// Each part is copied whole instead, and what follows overwrites the excess.
  static std::int32_t* put(std::int32_t* out, const auto& part) {
    std::memcpy(out, &part, sizeof(Conclusion::words));
    return out + part.width;
  }

  void close(std::int32_t* out, const Conclusion& end) {
    out = put(out, end);
    *out = 0;
    sink_.commit(out + 1, 1);
  }

  ClauseSink& sink_;
  Meanings* meanings_;
  VariablePool& pool_;
  std::optional<Lit> guard_;
};

/// At most one of x[0..n-1], by a clause for each pair.
template <class Array>
void forbid_pairs(Array x, int n, Builder& out) {
  for (int i = 0; i < n; ++i) {
    const Lit first = x[i];
    if (out.guard()) {
      for (int j = i + 1; j < n; ++j) out.forbid(first, x[j]);
    } else {
      Batch batch = out.batch(n - i - 1, 0);
      for (int j = i + 1; j < n; ++j) batch.imply(first, ~x[j]);
    }
  }
}

}  // namespace amk
