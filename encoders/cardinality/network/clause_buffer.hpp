#pragma once

#include <amk/cnf/clause_sink.hpp>
#include <amk/encoders/cardinality/network/term.hpp>

#include <cstring>
#include <vector>

namespace amk::network {

/// Puts clauses together from wires, and passes them on to a sink.
///
/// Widths vary from one wire to the next, so a loop over a wire's literals would be mispredicted.
/// Each part is copied whole instead, and the next part overwrites the excess. The last one runs
/// past the clause's end, which a sink does not allow: hence this buffer.
class ClauseBuffer {
 public:
  /// Drops what is held. Without a sink, the buffer keeps all that follows.
  void start(ClauseSink* sink);
  void flush();

  std::span<const std::int32_t> words() const { return {words_.data(), cursor_}; }
  std::uint64_t clauses() const { return clauses_; }

  /// Up to three premises imply `end`.
  template <std::same_as<Term>... Terms>
  void add(const Conclusion& end, const Terms&... premises) {
    std::int32_t* out = room(short_clause);
    ((out = put(out, premises)), ...);
    cursor_ = close(out, end);
    ++clauses_;
  }

  void add(const Conclusion& end, std::span<const Term> premises) {
    std::int32_t* out = room(widest_wire * premises.size() + short_clause);
    for (const Term& premise : premises) out = put(out, premise);
    cursor_ = close(out, end);
    ++clauses_;
  }

  /// Each a[i] with b[i] implies `end`.
  void add_pairs(const Conclusion& end, auto a, auto b, int count) {
    std::int32_t* out = room(short_clause * static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) out = close(put(put(out, a[i]), b[i]), end);
    cursor_ = out;
    clauses_ += static_cast<std::uint64_t>(count);
  }

 private:
  /// Room for three premises, a conclusion and the excess.
  static constexpr std::size_t short_clause = 16;

  static std::int32_t* put(std::int32_t* out, const auto& part) {
    std::memcpy(out, &part, sizeof(Conclusion::words));
    return out + part.width;
  }

  static std::int32_t* close(std::int32_t* out, const Conclusion& end) {
    out = put(out, end);
    *out = 0;
    return out + 1;
  }

  std::int32_t* room(std::size_t count) {
    if (static_cast<std::size_t>(limit_ - cursor_) < count) [[unlikely]] {
      make_room(count);
    }
    return cursor_;
  }
  void make_room(std::size_t count);

  ClauseSink* sink_ = nullptr;
  std::vector<std::int32_t> words_;
  std::int32_t* cursor_ = nullptr;
  std::int32_t* limit_ = nullptr;
  std::uint64_t clauses_ = 0;
};

}  // namespace amk::network
