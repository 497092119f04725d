#include <amk/cnf/errors.hpp>
#include <amk/support/durable_file.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/process.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <climits>
#include <fstream>
#include <random>
#include <sstream>

namespace amk {
namespace {

namespace fs = std::filesystem;

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

fs::path folder_of(const fs::path& path) { return fs::absolute(path).parent_path(); }

/// Does `work`, and has its errors name the file that the user knows.
template <class Work>
auto while_writing(const fs::path& path, const Work& work) {
  try {
    return work();
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot write " + path.string());
  }
}

/// The regular file, present or not, that `path` leads to. None if it leads to a stream.
std::optional<fs::path> file_behind(fs::path path) {
  if (fs::exists(path) && !fs::is_regular_file(path)) return std::nullopt;
  while (fs::is_symlink(path)) {
    // Such a link, as behind /dev/stdout, stands for a file that someone has open.
    if (fs::canonical(folder_of(path)).string().starts_with("/proc/")) return std::nullopt;
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
}

/// Short, so that it fits wherever the file's own name does.
fs::path draft_name_beside(const fs::path& file) {
  std::random_device random;
  return folder_of(file) / fmt::format(".amk-{:08x}{:08x}.part", random(), random());
}

int open_nameless_beside(const fs::path& file) {
  const int nameless = open(folder_of(file).c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
  if (nameless >= 0 || errno != EOPNOTSUPP) return check_system(nameless, "");
  // NFS, where the sweeps of a cluster live, has no O_TMPFILE.
  const HeldSignals held;
  const fs::path name = draft_name_beside(file);
  const int named =
      check_system(open(name.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666), "");
  unlink(name.c_str());
  return named;
}

void give_name(const fs::path& nameless, const fs::path& name) {
  if (linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0) return;
  // A file that has had a name cannot get another.
  fs::copy_file(nameless, name);
  check_system(fsync(Descriptor(open(name.c_str(), O_RDONLY | O_CLOEXEC)).number()), "");
}

void inherit_permissions(int draft, const fs::path& file) {
  struct stat earlier{};
  if (stat(file.c_str(), &earlier) != 0) return;
  // Each of these is done where the user and the file system allow it.
  std::ignore = fchown(draft, static_cast<uid_t>(-1), earlier.st_gid);
  std::ignore = fchown(draft, earlier.st_uid, static_cast<gid_t>(-1));
  fchmod(draft, earlier.st_mode & ACCESSPERMS);
}

void write_all(std::FILE* stream, const WriteFile& write) {
  check_system(stream ? 0 : -1, "");
  write(stream);
  check_system(std::fflush(stream) != 0 || std::ferror(stream) != 0 ? -1 : 0, "");
}

/// The next contents have no name until they are whole, so two writers never mix and no signal
/// leaves them behind. They then take the file's place in one step, with its permissions.
void replace_regular_file(const fs::path& file, const WriteFile& write, Sync sync) {
  const Stream draft(fdopen(open_nameless_beside(file), "w"), std::fclose);
  write_all(draft.get(), write);
  if (sync == Sync::yes) check_system(fsync(fileno(draft.get())), "");
  inherit_permissions(fileno(draft.get()), file);
  // Only a named file can replace another. Signals wait for the moment that it has this name.
  const HeldSignals held;
  const fs::path name = draft_name_beside(file);
  try {
    give_name(fmt::format("/proc/self/fd/{}", fileno(draft.get())), name);
    fs::rename(name, file);
  } catch (const std::system_error&) {
    unlink(name.c_str());
    throw;
  }
  if (sync == Sync::yes) sync_folder(folder_of(file));
}

}  // namespace

void replace_file(const fs::path& path, const WriteFile& write, Sync sync) {
  while_writing(path, [&] {
    if (const auto file = file_behind(path)) return replace_regular_file(*file, write, sync);
    // Appending keeps what `>> log` has gathered.
    write_all(Stream(std::fopen(path.c_str(), "ae"), std::fclose).get(), write);
  });
}

void replace_file(const fs::path& path, std::string_view contents) {
  replace_file(path,
               [&](std::FILE* file) { std::fwrite(contents.data(), 1, contents.size(), file); });
}

void require_writable(const fs::path& path, const std::vector<std::string>& inputs) {
  if (path.empty()) throw InputError("the name of the output is empty");
  while_writing(path, [&] {
    if (fs::is_directory(path) || !path.has_filename()) {
      throw InputError(path.string() + ": is a folder, not a file");
    }
    fs::create_directories(folder_of(path));
    if (fs::exists(path)) check_system(access(path.c_str(), W_OK), "");
    if (const auto file = file_behind(path))
      check_system(access(folder_of(*file).c_str(), W_OK), "");
  });
  if (!fs::is_regular_file(path)) return;
  for (const std::string& input : inputs) {
    std::error_code absent;
    if (!fs::equivalent(input == "-" ? "/dev/stdin" : input, path, absent)) continue;
    throw InputError(path.string() + ": the output would replace an input");
  }
}

void refuse_if_foreign(const fs::path& path, const Recogniser& is_ours) {
  const fs::file_status status = while_writing(path, [&] { return fs::symlink_status(path); });
  if (!fs::exists(status) || (fs::is_regular_file(status) && is_ours(path))) return;
  throw InputError(path.string() + ": amk did not write this, and will not replace it; " +
                   "move it, or choose another folder");
}

std::string fitting_name(std::string_view stem, std::string_view ending) {
  if (stem.size() + ending.size() <= NAME_MAX) return fmt::format("{}{}", stem, ending);
  const auto checksum = crc32_z(0, reinterpret_cast<const Bytef*>(stem.data()), stem.size());
  const std::string tail = fmt::format("~{:08x}{}", checksum, ending);
  std::size_t kept = NAME_MAX - tail.size();
  const auto continues_a_letter = [](char byte) { return (byte & 0xC0) == 0x80; };  // in UTF-8
  while (kept > 0 && continues_a_letter(stem[kept])) --kept;
  return fmt::format("{}{}", stem.substr(0, kept), tail);
}

std::string contents_of(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return std::move(text).str();
}

void sync_folder(const fs::path& folder) {
  fsync(Descriptor(open(folder.c_str(), O_RDONLY | O_CLOEXEC)).number());
}

}  // namespace amk
