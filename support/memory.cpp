#include <amk/support/memory.hpp>

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <utility>

namespace amk {
namespace {

/// Returns the limit before. RLIMIT_DATA leaves out address space that is only reserved, such as a
/// thread's malloc arena.
template <class Change>
std::uint64_t change_data_limit(Change change) {
  rlimit limit{};
  getrlimit(RLIMIT_DATA, &limit);
  const std::uint64_t before = std::exchange(limit.rlim_cur, change(limit.rlim_cur));
  setrlimit(RLIMIT_DATA, &limit);
  return before;
}

}  // namespace

MemoryLimit::MemoryLimit(std::optional<std::uint64_t> allowance)
    : limit_before_(change_data_limit([&](std::uint64_t limit) {
        return allowance ? std::min(limit, at_start_.allocated + *allowance) : limit;
      })) {}

MemoryLimit::~MemoryLimit() {
  change_data_limit([&](std::uint64_t) { return limit_before_; });
}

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
