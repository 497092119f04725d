#pragma once

#include <amk/problems/model.hpp>

#include <string>

namespace amk {

/// How the proof checker VeriPB 3 sees a model's file, where that differs from the model.
struct CheckerView {
  std::string path;
  /// The program that expands the file, if it is compressed.
  std::string expander;
  /// `opb`, `wcnf` or `cnf`.
  std::string format;
  /// As Proof takes them, for the variables of the flat model.
  std::vector<std::string> names;
  /// The inequalities whose weights are all one number above 1, which the model has divided out:
  /// each one's place among the file's, and that number.
  std::vector<std::pair<std::int64_t, Weight>> scaled_rows;
  /// Literals that satisfy the soft clauses of weight 0, which the flat model leaves out.
  std::string idle_literals;
};

/// Reads the file of the model again, by the checker's stricter rules. None unless the checker
/// would find the same model in it, once it is expanded.
std::optional<CheckerView> checker_view(const std::string& path, const Model& model);

}  // namespace amk
