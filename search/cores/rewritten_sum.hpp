#pragma once

#include <amk/encoders/weighted/groups.hpp>
#include <amk/encoders/weighted/incremental/counters.hpp>
#include <amk/search/cores/locality.hpp>
#include <amk/search/cores/priced_sum.hpp>
#include <amk/search/cores/sum_certificate.hpp>
#include <amk/search/search.hpp>

namespace amk {

/// A penalty as a proved floor plus the weights of *soft* literals, which starts as the sum itself
/// and is rewritten by each core, as in OLL (Andres et al. 2012; Morgado et al. 2014).
///
/// A core is some soft literals of which one at least is true. Their least weight moves to the
/// floor, and a counter over them takes the rest: its digits "two or more", "three or more" and so
/// on become soft literals of that weight. The sum's value stays the same in every solution.
class RewrittenSum {
 public:
  struct Soft {
    Lit literal;
    Weight weight;
    Place place;
    /// The ladder that it is a rung of, if any.
    std::optional<std::size_t> ladder = std::nullopt;
  };

  /// The last three must outlive the sum.
  RewrittenSum(const PricedSum& start, Search& search, const AtMostOneGroups& groups,
               const Locality& locality);

  Weight floor() const { return floor_; }
  /// A soft literal keeps its index. Its weight may have fallen to 0.
  std::span<const Soft> softs() const { return softs_; }
  std::size_t index_of(Lit literal) const { return indices_.at(literal.dimacs()); }

  /// Where the model says that at most one of some soft literals is false, moves all but the
  /// heaviest to the floor at once (Ignatiev, Morgado and Marques-Silva 2019).
  void use_groups();

  struct Core {
    std::vector<std::size_t> softs;
    Weight weight;
    SumCertificate::Entry entry;
  };
  /// The first half of a rewrite: raises the floor. Until relax() the sum is understated.
  Core split_off(std::vector<std::size_t> softs);
  /// The second half. Returns the new soft literal, if there is one.
  std::optional<std::size_t> relax(const Core& core);
  /// Makes false each soft literal that alone would reach the search's upper bound.
  void harden();

  /// No fewer than the clauses that rest() writes.
  std::uint64_t clauses_for_rest() const;
  /// All that is above the floor, exact for as long as it is below the search's upper bound.
  SumTree rest();
  /// Under a proof: derives that the penalty is at least the floor plus the soft literals, and plus
  /// each rest() since the last rewrite.
  Proof::Id certify() const { return search_.proof()->derive(certificate_->total()); }

 private:
  /// Soft literals that each stand for more than the one before.
  struct Ladder {
    std::vector<std::size_t> rungs;
    /// For a core: its counter, whose digits from `next_digit` up are not soft literals yet.
    std::optional<Counters::Id> counter = std::nullopt;
    Weight weight = 0;
    Weight next_digit = 2;
    Place place = 0;
    /// Under a proof: its entry, the last digit that this takes in, and how that was defined.
    SumCertificate::Entry entry = 0;
    Weight certified_digit = 0;
    Proof::Id if_false = 0;
  };

  std::size_t add(const Soft& soft);
  Lit digit(Ladder& ladder, Weight value);
  std::optional<std::size_t> add_rung(std::size_t ladder);
  std::optional<std::size_t> add_counter(std::span<const Lit> literals,
                                         std::span<const Place> places, Weight least, Weight weight,
                                         SumCertificate::Entry entry);
  void add_group(std::vector<std::size_t> softs);
  void certify_rung(Lit all, std::span<const Lit> group, std::size_t size, Weight step,
                    Proof::Id all_but_one);
  SumCertificate::Entry enter(Proof::Id inequality, Weight times);
  void raise_floor(Weight amount);
  /// The most that is allowed above the floor.
  Weight room() const { return search_.upper() - 1 - floor_; }
  Weight last_digit(const Ladder& ladder) const;

  Search& search_;
  const AtMostOneGroups& groups_;
  Counters counters_;
  /// Null without a proof. The search may still need it when the sum is gone.
  std::shared_ptr<SumCertificate> certificate_;
  Weight floor_ = 0;
  std::vector<Soft> softs_;
  std::vector<Ladder> ladders_;
  std::unordered_map<int, std::size_t> indices_;
};

}  // namespace amk
