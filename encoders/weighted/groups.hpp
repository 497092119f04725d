#pragma once

#include <amk/cnf/proof.hpp>
#include <amk/problems/model.hpp>

#include <span>
#include <utility>
#include <vector>

namespace amk {

/// What a model says about literals that exclude each other: its unguarded at-most-one and
/// exactly-one constraints, and its clauses of two literals. Weighted constraints are not read, so
/// any of them may rely on these groups. It keeps no reference to the model.
class AtMostOneGroups {
 public:
  /// In every solution of the model, at most one of these literals is true.
  struct Group {
    /// Places in the list that was asked about, ascending.
    std::vector<std::size_t> members;
    bool exactly_one = false;
  };

  explicit AtMostOneGroups(const Model& model);

  /// Disjoint groups of two or more, chosen greedily for their size.
  std::vector<Group> find(std::span<const Lit> literals) const;
  /// The same, and a group of one for each other literal; in the order of their first members.
  std::vector<Group> partition(std::span<const Lit> literals) const;
  /// Derives that at most one of a group's literals is true. The proof must hold the model's rows.
  static Proof::Id certify(Proof& proof, std::span<const Lit> group);
  /// The same, and quicker to check if one row says it: that must be held just as it is written.
  Proof::Id certify_by_row(Proof& proof, std::span<const Lit> group) const;
  /// Defines a new literal as "none of the group is true". The results say that at most one of them
  /// all is true, and that at least one is.
  std::pair<Proof::Id, Proof::Id> complete(Proof& proof, std::span<const Lit> group,
                                           Lit none) const;

 private:
  /// A set that the model states outright.
  struct Stated {
    std::vector<Lit> sorted;
    bool exactly_one;
    /// Whether a row has just these literals, each once.
    bool is_row = false;
  };
  using Membership = std::pair<Lit, std::size_t>;
  using Exclusion = std::pair<Lit, Lit>;
  class Search;

  void add_at_most_one(std::vector<Lit> literals, bool exactly_one);
  void add_exclusion(Lit a, Lit b);
  void index_sets();
  bool completes_stated_set(const std::vector<Lit>& clause);
  bool is_clique(std::span<const Lit> clause) const;
  std::span<const Membership> sets_with(Lit lit) const;
  std::span<const Exclusion> excluded_by(Lit lit) const;

  std::vector<Stated> sets_;
  // Sorted, rather than indexed by variable, as a small model may have large numbers.
  std::vector<Membership> memberships_;
  std::vector<Exclusion> exclusions_;
};

}  // namespace amk
