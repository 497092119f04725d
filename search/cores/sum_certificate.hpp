#pragma once

#include <amk/cnf/proof.hpp>
#include <amk/problems/weighted_constraint.hpp>

namespace amk {

/// Why a rewritten sum never overstates the penalty (Berg et al. 2023). Each rewrite is an entry:
/// an inequality "what went out, less what came in, is at least what the floor gained".
class SumCertificate {
 public:
  using Entry = std::size_t;

  explicit SumCertificate(Proof& proof) : proof_(proof) {}

  Entry add(Proof::Id inequality, Wide times) {
    entries_.emplace_back(inequality, times);
    return entries_.size() - 1;
  }

  /// The entry says that some literals, less their digits so far, come to their least number, and
  /// those digits end at `value` - 1. Takes the next digit off too, given "it implies that `value`
  /// of the literals are true".
  void take_digit(Entry entry, Weight value, Proof::Id if_true) {
    Proof::Id& inequality = entries_[entry].first;
    const Proof::Id before = inequality;
    inequality = proof_.derive(Proof::Sum(if_true).add(before, value - 1).divide(value));
    proof_.erase(before);
  }

  /// "The penalty, less the weights of the true soft literals, is at least the floor."
  Proof::Sum total() const {
    Proof::Sum sum;
    for (const auto& [inequality, times] : entries_) sum.add(inequality, times);
    return sum;
  }

 private:
  Proof& proof_;
  std::vector<std::pair<Proof::Id, Wide>> entries_;
};

}  // namespace amk
