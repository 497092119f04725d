#pragma once

#include <amk/encoders/cardinality/builder.hpp>
#include <amk/encoders/weighted/incremental/sum_tree.hpp>
#include <amk/encoders/weighted/normal_form.hpp>

namespace amk::weighted {

/// The groups of a sum as numbers in unary, heaviest first. Each has its values, ascending from 0,
/// and for each a wire that says "this much or more".
class Summands {
 public:
  void assign(const NormalForm& sum);
  /// In place of assign() and write(), for a number that has its literals. Returns its index.
  std::size_t add(const Steps& steps);

  std::size_t size() const { return starts_.size() - 1; }
  std::span<const Weight> values(std::size_t index) const {
    return std::span(values_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
  }
  /// The most that the summands before `index` add up to, and the most of the others.
  Weight total_before(std::size_t index) const { return totals_[index]; }
  Weight total_from(std::size_t index) const { return totals_.back() - totals_[index]; }

  /// At most how many clauses write() takes.
  std::uint64_t clauses() const { return clauses_; }
  void write(const NormalForm& sum, Builder& out);
  /// After write(): one for each value.
  const Wire* wires(std::size_t index) const { return &wires_[starts_[index]]; }
  /// The same, in a proof: the sum of the group's terms.
  Subtotal subtotal(std::size_t index) const { return subtotals_[index]; }

 private:
  void explain_group(const NormalForm::Group& group, std::size_t index, Meanings& meanings);
  void write_group(const NormalForm::Group& group, Builder& out);

  /// The negated heaviest weight and the number of each group, sorted.
  std::vector<std::pair<Weight, std::size_t>> order_;
  std::vector<std::size_t> starts_{0};
  std::vector<Weight> values_;
  std::vector<Weight> totals_{0};
  std::uint64_t clauses_ = 0;
  std::vector<Wire> wires_;
  std::vector<Wire> ruled_out_;
  std::vector<Subtotal> subtotals_;
};

}  // namespace amk::weighted
