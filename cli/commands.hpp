#pragma once

#include <amk/support/arguments.hpp>

namespace amk {

// Each adds one subcommand to `amk`, and lives in the file of that name.
void add_compare_command(Command& amk);
void add_hidato_command(Command& amk);
void add_check_command(Command& amk);
void add_list_command(Command& amk);
void add_encode_command(Command& amk);
void add_size_command(Command& amk);
void add_verify_command(Command& amk);
void add_report_command(Command& amk);
void add_solve_command(Command& amk);
void add_optimize_command(Command& amk);
void add_flatzinc_command(Command& amk);
void add_explain_command(Command& amk);
void add_sweep_command(Command& amk);
void add_test_command(Command& amk);

/// The command that runs a module of the `plots` package, such as "plots.report". Also puts the
/// package on this process's PYTHONPATH.
std::vector<std::string> python_command(const std::string& module,
                                        const std::vector<std::string>& arguments);
/// Replaces this process by that command.
[[noreturn]] void become_python(const std::string& module,
                                const std::vector<std::string>& arguments);

}  // namespace amk
