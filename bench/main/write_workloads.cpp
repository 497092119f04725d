// Writes each workload's quick and typical instances as OPB files, for scripts/race_study.py.

#include <amk/cnf/errors.hpp>
#include <amk/problems/opb_writer.hpp>
#include <amk/problems/workloads/workload.hpp>
#include <amk/support/durable_file.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>

namespace amk {
namespace {

void write_workloads(const std::filesystem::path& root) {
  for (const Workload& workload : workloads()) {
    std::vector<Instance> instances = workload.quick;
    instances.insert(instances.end(), workload.typical.begin(), workload.typical.end());
    for (const auto& [values, satisfiable] : instances) {
      const auto folder = root / fmt::format("{}-{}", workload.name, satisfiable ? "sat" : "unsat");
      const auto file = folder / fmt::format("{:03}.opb", fmt::join(values, "-"));
      std::filesystem::create_directories(folder);
      if (std::filesystem::exists(file)) continue;
      const Model model = workload.build(values);
      replace_file(file, [&](std::FILE* stream) { write_opb(stream, model); });
    }
  }
}

}  // namespace
}  // namespace amk

int main(int argc, char** argv) try {
  if (argc != 2) throw amk::InputError("usage: write_workloads FOLDER");
  amk::write_workloads(argv[1]);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
