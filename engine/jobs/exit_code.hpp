#pragma once

#include <amk/cnf/errors.hpp>
#include <amk/support/arguments.hpp>

namespace amk {

/// For run_program(), which knows only the errors of plumbing.
inline int exit_code_for(const std::exception& error) {
  if (dynamic_cast<const LimitError*>(&error) != nullptr) return exit_limit;
  return dynamic_cast<const InputError*>(&error) != nullptr ? exit_bad_input : exit_check_failed;
}

}  // namespace amk
