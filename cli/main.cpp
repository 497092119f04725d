#include <amk/cli/commands.hpp>
#include <amk/engine/jobs/job.hpp>

int main(int argc, char** argv) {
  using namespace amk;
  const auto declare = [](Command& program) {
    for (const auto add :
         {add_solve_command, add_optimize_command, add_explain_command, add_flatzinc_command,
          add_hidato_command, add_encode_command, add_size_command, add_verify_command,
          add_report_command, add_check_command, add_compare_command, add_sweep_command,
          add_test_command, add_list_command}) {
      add(program);
    }
  };
  return run_program("amk", "Tells which at-most-k encoding to use, with evidence",
                     {argv + 1, argv + argc}, declare, exit_code_for);
}
