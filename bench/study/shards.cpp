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
namespace {

namespace fs = std::filesystem;

std::string origin(std::string_view host, std::string_view commit) {
  return fmt::format("{} {}", host, commit);
}

std::string cell_of(std::string name) {
  const std::size_t first = name.find('/');
  return first == std::string::npos ? name : name.erase(first, name.find('/', first + 1) - first);
}

}  // namespace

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

StoredRows::StoredRows(const fs::path& folder) {
  ShardReader(folder).read_new([&](const std::string& line) { add(line); });
}

void StoredRows::add(const std::string& line) {
  const Json row = Json::parse(line, nullptr, false);
  const auto has_text = [&](const char* key) { return row.contains(key) && row[key].is_string(); };
  if (!std::ranges::all_of(std::array{"run_name", "label", "host", "commit"}, has_text) ||
      !row.value("repetition_index", Json()).is_number_integer()) {
    return;
  }
  const std::string name = row["run_name"];
  rounds_[{cell_of(name), row["repetition_index"].get<int>()}]
         [origin(row.value("host", ""), row.value("commit", ""))]
             .emplace(name, line);
}

const StoredRows::LinesByCase& StoredRows::counted(const std::string& cell, int replicate) const {
  static const LinesByCase none;
  const auto round = rounds_.find({cell, replicate});
  if (round == rounds_.end()) return none;
  const auto count = [](const auto& entry) { return entry.second.size(); };
  return std::ranges::max_element(round->second, {}, count)->second;
}

std::size_t StoredRows::measured(const std::string& cell, int replicate) const {
  return counted(cell, replicate).size();
}

bool StoredRows::measured_here(const Case& subject, int replicate) const {
  const auto round = rounds_.find({subject.cell(), replicate});
  if (round == rounds_.end()) return false;
  const auto own = round->second.find(origin(host_name(), build_info.commit));
  return own != round->second.end() && own->second.contains(subject.name());
}

std::optional<Json> StoredRows::row(const std::string& name, int replicate) const {
  const LinesByCase& lines = counted(cell_of(name), replicate);
  const auto line = lines.find(name);
  if (line == lines.end()) return std::nullopt;
  return Json::parse(line->second);
}

}  // namespace amk
