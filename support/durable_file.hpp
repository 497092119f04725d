#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <string_view>

namespace amk {

/// After a crash or a full disk the file is either as it was or whole. Throws std::system_error.
void replace_file(const std::filesystem::path& path, std::string_view contents);
void replace_file(const std::filesystem::path& path, const std::function<void(std::FILE*)>& write);

/// Throws now what replace_file() would throw after hours of measuring, and makes missing folders.
void require_writable(const std::filesystem::path& path);

/// Makes the folder's entries survive a power cut.
void sync_folder(const std::filesystem::path& folder);

}  // namespace amk
