#pragma once

// Each adds one subcommand to `amk`, and lives in the file of that name.

#include <amk/support/arguments.hpp>

namespace amk {

void add_compare_command(Command& amk);
void add_hidato_command(Command& amk);
void add_check_command(Command& amk);
void add_list_command(Command& amk);
void add_encode_command(Command& amk);
void add_size_command(Command& amk);
void add_verify_command(Command& amk);
void add_report_command(Command& amk);
void add_solve_command(Command& amk);
void add_sweep_command(Command& amk);
void add_test_command(Command& amk);

}  // namespace amk
