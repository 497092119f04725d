#pragma once

#include <amk/cnf/proof.hpp>
#include <amk/engine/proof/proof_file.hpp>

namespace amk {

/// The proof of one answer, as the engine writes it. It ties the flat model to the file that the
/// checker reads, and keeps a conclusion ready that is true of all that it has been told.
class Certificate {
 public:
  /// Borrows the request and the stated model.
  Certificate(const ProofRequest& request, const Model& stated, TakeProof take)
      : request_(request), stated_(stated), take_(std::move(take)) {}

  /// From here on the checker holds each row of the flat model, which must outlive the answer.
  /// `unpacked` is empty unless its variables had other numbers before. Writes the plain model if
  /// that is needed.
  Proof& begin(const Model& flat, std::span<const int> unpacked);

  /// Derives "the penalty is below this". A solution must have that penalty, or the model's limit
  /// on the cost must say so.
  Proof::Id below(Weight upper);
  void tell_solution(const Assignment& values);
  /// The proof must hold an inequality that says so, or a contradiction if no solution is left.
  void tell_lower(Weight lower);
  /// Unit propagation must lead to a contradiction.
  void tell_refuted();
  /// In place of an answer. The proof must hold each clause.
  void tell_formula(const ClauseStore& formula);

 private:
  void tie_to_users_file();
  void tell(ProofPart part, std::string_view text);
  void tell_value(Wide lower);
  /// The checker always minimises.
  Wide value_of(Wide penalty) const;

  const ProofRequest& request_;
  const Model& stated_;
  TakeProof take_;
  const Model* flat_ = nullptr;
  std::vector<std::string> names_;
  std::optional<Proof> proof_;
  bool has_objective_ = false;
  /// No assignment has this penalty or a higher one.
  Weight unreached_ = 1;
  /// The least penalty that is of no interest, by the model or by a solution.
  Weight upper_ = 1;
  bool has_solution_ = false;
  Weight told_lower_ = 0;
  /// The latest bound on the objective that the checker was given, if any, and its id.
  std::optional<Wide> improved_on_;
  Proof::Id improvement_ = 0;
};

}  // namespace amk
