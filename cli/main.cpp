#include <amk/cli/commands.hpp>

int main(int argc, char** argv) {
  using namespace amk;
  const std::vector<Program> commands{
      {"solve", "Solve a model, and check the solution against it", solve_command},
      {"optimize", "Find a model's best solution, and prove it the best", optimize_command},
      {"explain", "Name the rows of a model that cannot hold together", explain_command},
      {"flatzinc", "Solve FlatZinc as MiniZinc's solver", flatzinc_command},
      {"hidato", "Solve, count, encode and generate Hidato puzzles", hidato_command},
      {"encode", "Write a constraint or a model as DIMACS", encode_command},
      {"size", "Tell a formula's exact size without building it", size_command},
      {"verify", "Check the encodings' meaning and propagation exhaustively", verify_command},
      {"report", "Turn results into verdicts, figures and a report", report_command},
      {"check", "Fail if new results are worse than a baseline", check_command},
      {"compare", "Race the encodings on your models, and recommend one", compare_command},
      {"sweep", "Run both benchmarks in parallel, and resumably", sweep_command},
      {"test", "Solve exactly-K of N and count the model", test_command},
      {"list", "Show the encodings, solvers and workloads", list_command}};
  const auto run = [&](Command& command) { return command.dispatch(commands); };
  return run_program({"amk", "Tells which at-most-k encoding to use, with evidence", run},
                     {argv + 1, argv + argc});
}
