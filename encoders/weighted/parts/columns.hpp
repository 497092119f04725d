#pragma once

#include <amk/encoders/cardinality/network/compact.hpp>
#include <amk/encoders/weighted/parts/digits.hpp>
#include <amk/encoders/weighted/parts/scheme.hpp>

namespace amk::weighted {

/// Long addition in unary. Each column counts the weights' digits in one place and the carries from
/// below, and every `radix`th wire of that count is a carry. A constant, the tare, brings the first
/// forbidden sum up to a multiple of the top unit, so only the top column is compared, and no
/// column needs its remainder. A subclass chooses the places.
///
/// The counters are Compact's, and make only the wires that can decide the top column.
class Columns : public Scheme {
 public:
  std::uint64_t plan(const NormalForm& sum, std::uint64_t effort) final;
  void write(const NormalForm& sum, Builder& out) final;

 protected:
  /// Lowest first. The top unit must be at most the heaviest weight.
  virtual void choose_places(const NormalForm& sum, std::vector<Place>& places) = 0;

 private:
  using Demand = network::Demand;
  using Node = network::Node;

  /// A column adds two numbers: the count of its digits and the carries from below, or, if there
  /// are no carries, the counts of two halves of its digits.
  struct Column {
    int tare;
    bool has_carries;
    network::Band band;
    /// Every `radix`th of these is a carry; the top column only has a cap.
    Demand total{1, 0, false};
    Demand of_a = total;
    Demand of_b = total;
    const Node* count_a = nullptr;
    const Node* count_b = nullptr;
    /// Null where a clause for each pair of wires is cheaper.
    const Node* merge = nullptr;
  };

  bool lay_out(const NormalForm& sum, std::uint64_t effort);
  double plan_column(Column& column, int step);
  void take_carries(std::size_t below, Meanings* meanings);
  void merge_directly(const Column& column, int step, Builder& out);

  network::Compact network_;
  std::vector<Place> places_;
  std::vector<Column> columns_;
  /// Of the column that is being written.
  std::vector<Lit> digits_;
  network::Unary a_;
  network::Unary b_;
  network::Unary total_;
};

}  // namespace amk::weighted
