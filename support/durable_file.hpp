#pragma once

// Every file that amk replaces is written here.

#include <cstdio>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace amk {

using WriteFile = std::function<void(std::FILE*)>;

/// Whether a file must also survive a power cut. Waiting for the disk can take longer than a run.
enum class Sync { yes, no };

/// After a crash or a full disk the file is either as it was or whole. A link stays, and what it
/// points to is replaced. A pipe, a device or /dev/stdout is written through.
void replace_file(const std::filesystem::path& path, const WriteFile& write, Sync sync = Sync::yes);
void replace_file(const std::filesystem::path& path, std::string_view contents);

/// Throws now what replace_file() would throw after hours of measuring, and makes missing folders.
/// Also throws InputError if the file is one of `inputs`, among which - is standard input.
void require_writable(const std::filesystem::path& path,
                      const std::vector<std::string>& inputs = {});

/// Tells by a regular file's contents whether amk wrote it.
using Recogniser = std::function<bool(const std::filesystem::path&)>;

/// For a name that amk chose and the user did not: throws InputError if anything has that name but
/// a file that `is_ours`.
void refuse_if_foreign(const std::filesystem::path& path, const Recogniser& is_ours);

/// `stem` and `ending` as one name. A stem too long for that is cut, and marked by its checksum.
std::string fitting_name(std::string_view stem, std::string_view ending);

/// The whole of a file, or nothing if it cannot be read.
std::string contents_of(const std::filesystem::path& path);

/// Makes the folder's entries survive a power cut.
void sync_folder(const std::filesystem::path& folder);

}  // namespace amk
