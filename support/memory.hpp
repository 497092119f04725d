#pragma once

#include <sys/resource.h>

#include <cstdint>
#include <optional>

namespace amk {

/// While one lives, this process may allocate `allowance` more at most, and so may each program
/// that it starts.
class MemoryLimit {
 public:
  explicit MemoryLimit(std::optional<std::uint64_t> allowance);
  MemoryLimit(const MemoryLimit&) = delete;
  ~MemoryLimit();

  /// How much of the allowance is taken.
  std::uint64_t used() const;
  /// In a worker these bytes came from its parent, and are not to be charged to it.
  std::uint64_t resident_at_start() const { return at_start_.resident; }

 private:
  struct Bytes {
    std::uint64_t resident;
    std::uint64_t allocated;
  };
  static Bytes measure();

  Bytes at_start_ = measure();
  rlimit before_{};
};

/// The highest resident size so far, of this process or of a program that it ran.
std::uint64_t peak_resident_bytes();

}  // namespace amk
