#include <amk/support/memory.hpp>

#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace amk {

// RLIMIT_DATA leaves out address space that is only reserved, such as a thread's malloc arena.
MemoryLimit::MemoryLimit(std::optional<std::uint64_t> allowance) {
  getrlimit(RLIMIT_DATA, &before_);
  if (!allowance) return;
  const rlimit lower{std::min(before_.rlim_cur, at_start_.allocated + *allowance),
                     before_.rlim_max};
  setrlimit(RLIMIT_DATA, &lower);
}

MemoryLimit::~MemoryLimit() { setrlimit(RLIMIT_DATA, &before_); }

std::uint64_t MemoryLimit::used() const {
  return std::max(measure().allocated, at_start_.allocated) - at_start_.allocated;
}

MemoryLimit::Bytes MemoryLimit::measure() {
  std::uint64_t unused = 0;
  std::uint64_t resident = 0;
  std::uint64_t data = 0;
  std::ifstream("/proc/self/statm") >> unused >> resident >> unused >> unused >> unused >> data;
  const auto page = static_cast<std::uint64_t>(getpagesize());
  return {resident * page, data * page};
}

std::uint64_t peak_resident_bytes() {
  rusage own{};
  rusage children{};
  getrusage(RUSAGE_SELF, &own);
  getrusage(RUSAGE_CHILDREN, &children);
  return static_cast<std::uint64_t>(std::max(own.ru_maxrss, children.ru_maxrss)) * 1024;
}

}  // namespace amk
