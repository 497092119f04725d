#pragma once

// A forked process starts with its parent's memory, which is neither charged to it nor reported.

#include <cstdint>
#include <optional>

namespace amk {

/// Lets this process grow by `allowance` at most. Returns the bytes that are resident now.
std::uint64_t start_memory_account(std::optional<std::uint64_t> allowance);

/// The highest resident size since then, of this process or of a program that it ran.
std::uint64_t peak_resident_bytes();

}  // namespace amk
