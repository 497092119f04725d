#include <amk/cli/commands.hpp>

namespace amk {

int report_command(Command& command) {
  std::vector<std::string> words;
  std::string folder = "amk-report";
  command.texts("results FILE", words, "Results files; several commits give a trend").required();
  command.text("-o,--output DIR", folder, "Where the report goes");
  command.parse();
  words.insert(words.begin(), {"--output=" + folder, "--"});
  become_python("plots.report", words);
}

}  // namespace amk
