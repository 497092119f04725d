// Prints one instance of a workload as OPB, for scripts/race_families.py.

#include <amk/cnf/errors.hpp>
#include <amk/cnf/names.hpp>
#include <amk/problems/opb_writer.hpp>
#include <amk/problems/workloads/workload.hpp>

int main(int argc, char** argv) try {
  using namespace amk;
  if (argc < 3) throw InputError("usage: write_workload NAME VALUE...");
  const Workload& workload = find_by_name(workloads(), argv[1], "workload");
  std::vector<int> values;
  for (const char* const word : std::span(argv + 2, argv + argc)) values.push_back(std::stoi(word));
  const bool lacks_bound = workload.with_objective && values.size() + 1 == workload.keys.size();
  if (!lacks_bound && values.size() != workload.keys.size()) {
    throw InputError("give a value for each key of the workload; a bound may be left out");
  }
  std::fputs(opb_text((lacks_bound ? workload.with_objective : workload.build)(values)).c_str(),
             stdout);
  return std::fflush(stdout) == 0 ? 0 : 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
