#pragma once

#include <amk/cnf/proof.hpp>

#include <exception>
#include <memory>
#include <unordered_map>

namespace amk {

/// A file to which a solver writes binary DRAT, and which passes that on as steps of a proof. The
/// solver's new clauses must follow by unit propagation.
class DratStream {
 public:
  /// The proof must outlive the solver's work.
  explicit DratStream(Proof& proof);
  DratStream(const DratStream&) = delete;
  ~DratStream() { is_closing_ = true; }

  std::FILE* file() const { return file_.get(); }
  bool has_failed() const { return failure_ != nullptr; }
  /// Brings the proof up to date, and throws what writing to it threw.
  void catch_up();

 private:
  void take(unsigned char byte);
  void take_clause();

  Proof& proof_;
  /// `a` or `d`, or 0 between two clauses.
  unsigned char action_ = 0;
  unsigned number_ = 0;
  unsigned shift_ = 0;
  std::vector<Lit> clause_;
  /// By a hash of their literals. The solver also deletes clauses that it was given, but later
  /// steps of ours may need those.
  std::unordered_multimap<std::uint64_t, Proof::Id> learned_;
  std::vector<Proof::Id> deleted_;
  std::exception_ptr failure_;
  bool is_closing_ = false;
  /// Last, as closing it may write.
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

}  // namespace amk
