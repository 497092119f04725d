#include <amk/support/memory.hpp>

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace amk {
namespace {

std::uint64_t peak_of(const rusage& usage) {
  return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
}

void lower_limit(__rlimit_resource resource, std::uint64_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min<rlim_t>(limit.rlim_cur, value);
  setrlimit(resource, &limit);
}

}  // namespace

std::uint64_t start_memory_account(std::optional<std::uint64_t> allowance) {
  std::uint64_t total = 0;
  std::uint64_t resident = 0;
  std::uint64_t unused = 0;
  std::uint64_t data = 0;
  std::ifstream("/proc/self/statm") >> total >> resident >> unused >> unused >> unused >> data;
  const auto page = static_cast<std::uint64_t>(getpagesize());
  // RLIMIT_DATA leaves out address space that is only reserved, such as a thread's malloc arena.
  if (allowance) lower_limit(RLIMIT_DATA, data * page + *allowance);
  lower_limit(RLIMIT_CORE, 0);
  return resident * page;
}

std::uint64_t peak_resident_bytes() {
  rusage own{};
  rusage children{};
  getrusage(RUSAGE_SELF, &own);
  getrusage(RUSAGE_CHILDREN, &children);
  return std::max(peak_of(own), peak_of(children));
}

}  // namespace amk
