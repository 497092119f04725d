#include <amk/support/arguments.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/output_folder.hpp>
#include <amk/support/process.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <zlib.h>

#include <algorithm>
#include <fstream>
#include <set>

namespace amk {
namespace {

namespace fs = std::filesystem;

constexpr const char* record_name = ".amk-report";

std::string checksum_of(const fs::path& path) {
  std::ifstream file(path);
  std::array<char, 1 << 16> chunk;
  uLong checksum = 0;
  while (file.read(chunk.data(), chunk.size()).gcount() > 0) {
    checksum = crc32(checksum, reinterpret_cast<const Bytef*>(chunk.data()),
                     static_cast<uInt>(file.gcount()));
  }
  return fmt::format("{:08x}", checksum);
}

/// A record may come from anywhere, and must not lead out of its folder.
bool stays_within(const fs::path& root, const fs::path& name) {
  const fs::path place = fs::canonical(root) / name;
  std::error_code unreachable;
  return name.is_relative() && fs::canonical(place, unreachable) == place;
}

/// Each draft is an open file, and a race may have thousands.
void allow_many_open_files() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

OutputFolder::OutputFolder(fs::path root, Recogniser is_ours)
    : root_(std::move(root)), is_ours_(std::move(is_ours)) {
  if (fs::exists(root_) && !fs::is_directory(root_)) {
    throw UsageError(root_.string() + ": is a file, not a folder");
  }
  if (root_.empty()) root_ = ".";
  require_writable(path_of(record_name));
  refuse_if_foreign(path_of(record_name), [](const fs::path&) { return true; });
  allow_many_open_files();
}

OutputFolder::Listing OutputFolder::read_record() const {
  Listing listing;
  std::ifstream lines(path_of(record_name));
  for (std::string line; std::getline(lines, line);) {
    const std::size_t tab = line.find('\t');
    listing.emplace(line.substr(0, tab), tab == std::string::npos ? "" : line.substr(tab + 1));
  }
  return listing;
}

void OutputFolder::write_record(const Listing& listing) const {
  std::string text;
  for (const auto& [name, checksum] : listing) {
    text += fmt::format("{}{}{}\n", name, checksum.empty() ? "" : "\t", checksum);
  }
  replace_file(path_of(record_name), text);
}

bool OutputFolder::owns(const Listing& listing, const std::string& name) const {
  if (!stays_within(root_, name) || !fs::is_regular_file(path_of(name))) return false;
  const auto [first, last] = listing.equal_range(name);
  if (first == last) return is_ours_ && is_ours_(path_of(name));
  const std::string checksum = checksum_of(path_of(name));
  return std::any_of(first, last, [&](const auto& line) {
    return line.second.empty() || line.second == checksum;
  });
}

void OutputFolder::require_free(const Listing& listing, const std::string& name) const {
  refuse_if_foreign(path_of(name), [&](const fs::path&) { return owns(listing, name); });
}

void OutputFolder::require_free(const std::string& name) const {
  require_free(read_record(), name);
}

void OutputFolder::add(const std::string& name, const WriteFile& write) {
  if (name.find_first_of("\t\n") != std::string::npos) {
    throw UsageError(path_of(name).string() + ": a tab or a line break cannot be in the name");
  }
  require_writable(path_of(name));
  drafts_.insert_or_assign(name, Draft(path_of(name), write));
}

std::vector<std::string> OutputFolder::outgoing(const Listing& listing,
                                                const NameTest& is_stale) const {
  std::set<std::string> names;
  for (const auto& [name, checksum] : listing) names.insert(name);
  for (const fs::path& path : fs::directory_iterator(root_)) names.insert(path.filename());
  names.erase(record_name);
  std::erase_if(names, [&](const std::string& name) {
    return !(drafts_.contains(name) || (is_stale && is_stale(name))) || !owns(listing, name);
  });
  return {names.begin(), names.end()};
}

void OutputFolder::commit(const NameTest& is_stale) {
  const Descriptor lock(open(root_.c_str(), O_RDONLY | O_CLOEXEC));
  TEMP_FAILURE_RETRY(flock(lock.number(), LOCK_EX));

  Listing standing = read_record();
  Listing incoming;
  for (const auto& [name, draft] : drafts_) {
    require_free(standing, name);
    incoming.emplace(name, checksum_of(draft.readable()));
  }
  const std::vector<std::string> earlier = outgoing(standing, is_stale);
  Listing either = standing;
  either.insert(incoming.begin(), incoming.end());
  for (const std::string& name : earlier) {
    if (!standing.contains(name)) either.emplace(name, checksum_of(path_of(name)));
  }

  const HeldSignals held;
  write_record(either);
  for (const std::string& name : earlier) {
    if (!drafts_.contains(name)) fs::remove(path_of(name));
    standing.erase(name);
  }
  for (const auto& [name, draft] : drafts_) {
    draft.publish();
    standing.erase(name);
  }
  standing.merge(incoming);
  write_record(standing);
  drafts_.clear();
}

}  // namespace amk
