#include <amk/cli/commands.hpp>
#include <amk/engine/jobs/exit_code.hpp>

int main(int argc, char** argv) {
  return amk::run_program(
      "amk", "Tells which at-most-k encoding to use, with evidence", {argv + 1, argv + argc},
      [](amk::Command& program) {
        for (const auto add : {
                 amk::add_solve_command,
                 amk::add_hidato_command,
                 amk::add_encode_command,
                 amk::add_size_command,
                 amk::add_verify_command,
                 amk::add_report_command,
                 amk::add_check_command,
                 amk::add_compare_command,
                 amk::add_sweep_command,
                 amk::add_test_command,
                 amk::add_list_command,
             }) {
          add(program);
        }
      },
      amk::exit_code_for);
}
