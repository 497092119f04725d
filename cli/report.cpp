#include <amk/cli/commands.hpp>

namespace amk {

void add_report_command(Command& amk) {
  struct Arguments {
    std::vector<std::string> results;
    std::string folder = "amk-report";
  };
  const auto args = std::make_shared<Arguments>();
  Command command = amk.subcommand("report", "Turn results into verdicts, figures and a report");
  command.texts("results", args->results, "Results files; several commits give a trend")
      .value_name("FILE")
      .required();
  command.text("-o,--output", args->folder, "Where the report goes").value_name("DIR");
  command.action([args]() -> int {
    args->results.insert(args->results.begin(), {"--output=" + args->folder, "--"});
    become_python("plots.report", args->results);
  });
}

}  // namespace amk
