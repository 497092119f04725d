#include <amk/support/arguments.hpp>
#include <amk/support/durable_file.hpp>
#include <amk/support/process.hpp>

#include <fcntl.h>
#include <unistd.h>

namespace amk {

namespace fs = std::filesystem;

void replace_file(const fs::path& path, const std::function<void(std::FILE*)>& write) {
  // A link, a pipe or /dev/stdout must be written through, not replaced.
  const fs::file_status status = fs::symlink_status(path);
  const bool in_place = fs::exists(status) && !fs::is_regular_file(status);
  const fs::path draft = in_place ? path : fs::path(path.string() + ".part");
  const auto discard = [&](std::FILE* file) {
    std::fclose(file);
    if (!in_place) unlink(draft.c_str());  // gone already if it was renamed
  };
  try {
    const std::unique_ptr<std::FILE, decltype(discard)> file(std::fopen(draft.c_str(), "we"),
                                                             discard);
    check_system(file ? 0 : -1, "");
    write(file.get());
    check_system(std::fflush(file.get()) != 0 || std::ferror(file.get()) != 0 ? -1 : 0, "");
    if (in_place) return;
    check_system(fsync(fileno(file.get())), "");
    fs::rename(draft, path);
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot write " + path.string());
  }
  sync_folder(fs::absolute(path).parent_path());
}

void replace_file(const fs::path& path, std::string_view contents) {
  replace_file(path,
               [&](std::FILE* file) { std::fwrite(contents.data(), 1, contents.size(), file); });
}

void require_writable(const fs::path& path) {
  if (fs::is_directory(path)) throw UsageError(path.string() + ": is a folder, not a file");
  const fs::path folder = fs::absolute(path).parent_path();
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw std::system_error(error, "cannot write " + path.string());
  check_system(access((fs::exists(path) ? path : folder).c_str(), W_OK),
               "cannot write " + path.string());
}

void sync_folder(const fs::path& folder) {
  fsync(Descriptor(open(folder.c_str(), O_RDONLY | O_CLOEXEC)).number());
}

}  // namespace amk
