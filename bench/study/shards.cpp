#include <amk/bench/study/shards.hpp>
#include <amk/support/build_info.hpp>
#include <amk/support/durable_file.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <fstream>
#include <random>
#include <set>

namespace amk {

namespace fs = std::filesystem;

ShardWriter::ShardWriter(const fs::path& folder)
    : path_(folder / fmt::format("{}-{}-{:08x}.jsonl", std::time(nullptr), getpid(),
                                 std::random_device()())),
      file_(check_system(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666),
                         "cannot create " + path_)) {
  sync_folder(folder);
}

void ShardWriter::append(Json row) {
  row["commit"] = build_info.commit;
  try {
    file_.write(to_text(row) + "\n");
    // A sync takes milliseconds, and guards only against a power cut.
    if (seconds_since(synced_) < 1) return;
    check_system(fdatasync(file_.number()), "");
    synced_ = Clock::now();
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot write " + path_);
  }
}

void ShardReader::read_new(const std::function<void(const std::string&)>& take) {
  if (!fs::exists(folder_)) return;
  // Names begin with the time, so the earliest of two measurements is the one that is kept.
  for (const fs::path& shard : std::set<fs::path>(fs::directory_iterator(folder_), {})) {
    std::uintmax_t& bytes = bytes_read_[shard];
    if (shard.extension() != ".jsonl" || fs::file_size(shard) == bytes) continue;
    std::ifstream lines(shard);
    check_system(lines ? 0 : -1, "cannot read " + shard.string());
    lines.seekg(static_cast<std::streamoff>(bytes));
    for (std::string line; std::getline(lines, line) && !lines.eof(); bytes += line.size() + 1) {
      take(line);
    }
  }
}

void ShardReader::skip_all() {
  for (const fs::directory_entry& shard : fs::directory_iterator(folder_)) {
    if (shard.is_regular_file()) bytes_read_[shard] = shard.file_size();
  }
}

}  // namespace amk
