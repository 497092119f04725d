#pragma once

#include <amk/support/arguments.hpp>

namespace amk {

// The subcommands of `amk`. Each lives in the file of its name, and `optimize` beside `solve`.
int solve_command(Command& command);
int optimize_command(Command& command);
int explain_command(Command& command);
int flatzinc_command(Command& command);
int hidato_command(Command& command);
int encode_command(Command& command);
int size_command(Command& command);
int verify_command(Command& command);
int report_command(Command& command);
int check_command(Command& command);
int compare_command(Command& command);
int sweep_command(Command& command);
int test_command(Command& command);
int list_command(Command& command);

/// `amk hidato generate`
int generate_command(Command& command);

/// The command that runs a module of the `plots` package, such as "plots.report". Also puts the
/// package on this process's PYTHONPATH.
std::vector<std::string> python_command(const std::string& module,
                                        const std::vector<std::string>& arguments);
/// Replaces this process by that command.
[[noreturn]] void become_python(const std::string& module,
                                const std::vector<std::string>& arguments);

}  // namespace amk
