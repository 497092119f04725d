#pragma once

#include <amk/engine/policy.hpp>
#include <amk/problems/readers/checker_view.hpp>

#include <filesystem>

namespace amk {

/// Where a proof goes, and of which file it speaks.
struct ProofRequest {
  std::filesystem::path path;
  /// None if the checker cannot read the user's file. The proof then speaks of plain_model().
  std::optional<CheckerView> view;
  /// Whether it is for a formula, not an answer.
  bool is_of_formula = false;
  bool is_written = false;

  std::filesystem::path plain_model() const { return path.string() + ".opb"; }
  /// The checker takes a formula only as OPB.
  std::filesystem::path plain_formula() const { return path.string() + ".cnf.opb"; }
  /// For a shell.
  std::string check_command() const;
};

/// Starts both of those files, and shows that amk wrote them.
inline constexpr std::string_view plain_file_comment = "* written by amk for a proof\n";

/// The file behind the path if that is a proof, or else nothing. A run that writes no proof, or has
/// replaced the files beside it, must not leave an earlier one to pass for its own.
std::string earlier_proof(const std::filesystem::path& path);

/// Throws an InputError, with the nearest choice that can be certified, unless these can.
void require_certifiable(const Policy& policy, const SolverSpec& solver);

/// `model_path` is empty for a model that is in no file. Throws now if a file cannot be written, or
/// would replace the model or one that amk did not write.
ProofRequest request_proof(const std::filesystem::path& path, const std::string& model_path,
                           const Model& model, bool is_of_formula = false);

/// A piece of a proof. Each but the steps replaces the last of its kind.
enum class ProofPart : char { steps, output, lower, upper };
using TakeProof = std::function<void(ProofPart, std::string_view)>;

/// Writes the pieces that `work` hands over, and then the conclusion, even if it is Interrupted.
/// The file appears only once it is whole, and not if the work ended before there was a model or a
/// formula to speak of.
void write_proof(ProofRequest& request, const Model& model,
                 const std::function<void(const TakeProof&)>& work);

}  // namespace amk
