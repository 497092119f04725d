#pragma once

// What `amk solve` and `amk optimize` do once the model is read.

#include <amk/cli/answer_text.hpp>

namespace amk {

struct QuestionArguments : SolvingArguments {
  bool optimizes = false;
  /// As it was typed.
  std::optional<std::string> bound;
  std::optional<std::int64_t> solutions;
  std::vector<std::string> assumed;
  std::string hint_path;
  bool tells_broken = false;
  int threads = 1;
  std::optional<std::string> proof_path;

  void declare(Command& command, bool optimizing);
  /// Throws first if the flags do not go together.
  Model read_model(const std::function<Model()>& read);

 private:
  void require_consistent() const;
};

/// Prints the answer, and returns the exit code.
int answer_question(const QuestionArguments& args, Model model);

}  // namespace amk
