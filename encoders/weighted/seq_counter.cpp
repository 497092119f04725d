// SeqCounter: the sequential weight counter of Holldobler, Manthey and Steinke, "A compact encoding
// of pseudo-Boolean constraints into SAT" (2012). Arc-consistent; at most n times the bound
// variables, and twice as many clauses.
// Row i says, for each s, that the first i groups weigh s or more. It leaves out the sums that they
// cannot reach, and those too low to break the bound with all the other groups.

#include <amk/encoders/weighted/parts/scheme.hpp>
#include <amk/encoders/weighted/parts/summands.hpp>

namespace amk::weighted {
namespace {

/// The sums `low` to `high`, on consecutive variables.
struct Row {
  Weight low;
  Weight high;
  VarBlock variables = {};

  std::uint64_t size() const {
    return static_cast<std::uint64_t>(std::max<Weight>(high - low + 1, 0));
  }
  Lit operator[](Weight sum) const { return variables[sum - low]; }
};

class SeqCounter final : public Scheme {
  Row row(std::size_t groups, Weight bound) const {
    return {std::max<Weight>(bound + 1 - summands_.total_from(groups), 1),
            std::min(bound, summands_.total_before(groups))};
  }

  std::uint64_t plan(const NormalForm& sum, std::uint64_t /*effort*/) override {
    summands_.assign(sum);
    std::uint64_t clauses = summands_.clauses();
    for (std::size_t index = 0; index < summands_.size(); ++index) {
      const std::uint64_t sums = row(index + 1, sum.bound()).size() + 1;
      clauses = saturating_add(clauses, saturating_multiply(sums, summands_.values(index).size()));
    }
    return clauses;
  }

  void write(const NormalForm& sum, Builder& out) override {
    summands_.write(sum, out);
    Row before{1, 0};
    Subtotal total{};
    for (std::size_t index = 0; index < summands_.size(); ++index) {
      Row after = row(index + 1, sum.bound());
      after.variables = out.pool().fresh_block(after.size());
      if (Meanings* const meanings = out.meanings()) {
        total = meanings->sum(total, summands_.subtotal(index));
        for (Weight reached = after.low; reached <= after.high; ++reached)
          meanings->define(after[reached], total, reached);
      }
      for (Weight reached = after.low; reached <= after.high; ++reached) {
        write_ways(before, index, reached, Conclusion::of(after[reached]), out);
      }
      write_ways(before, index, sum.bound() + 1, out.broken(), out);
      before = after;
    }
    if (out.meanings()) out.meanings()->limit(total, sum.bound());
  }

  /// Each way for the row before and one more summand to weigh `reached` or more.
  void write_ways(const Row& before, std::size_t index, Weight reached, const Conclusion& end,
                  Builder& out) const {
    const Wire* wire = summands_.wires(index);
    for (const Weight value : summands_.values(index)) {
      const Weight needed = reached - value;
      if (needed <= 0) return out.clause(end, *wire);
      if (needed <= before.high) out.clause(end, Wire::of(before[needed]), *wire);
      ++wire;
    }
  }

  Summands summands_;
};

}  // namespace

extern constexpr WeightedEncoding seq_counter{
    "SeqCounter", true, "Holldobler, Manthey and Steinke 2012", make_scheme<SeqCounter>};

}  // namespace amk::weighted
