#pragma once

#include <amk/support/process.hpp>

#include <filesystem>

namespace amk {

/// Opens a file for appending, and makes it and its folder if need be. The lock is held until the
/// descriptor is closed in this process and all its workers. Throws InputError with `refusal` if a
/// live process has it.
Descriptor open_locked(const std::filesystem::path& path, const std::string& refusal);

}  // namespace amk
