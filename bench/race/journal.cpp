#include <amk/bench/race/journal.hpp>
#include <amk/bench/sweep/job_array.hpp>
#include <amk/support/durable_file.hpp>
#include <amk/support/lock.hpp>

#include <fmt/format.h>
#include <unistd.h>

namespace amk {
namespace {

constexpr std::string_view journal_opening = R"({"race":)";

}  // namespace

bool Journal::Batch::has(const Json& block) const {
  return std::ranges::all_of(block["runs"], [&](const Json& run) {
    return lines.contains({block["model"], block["replicate"], run["contender"]});
  });
}

Journal::Journal(const std::filesystem::path& output, const std::string& race)
    : folder_(folder_in(output)) {
  const std::filesystem::path path = folder_ / "journal.jsonl";
  refuse_if_foreign(path, [](const std::filesystem::path& file) {
    std::string line;
    return !std::getline(std::ifstream(file), line) || line.starts_with(journal_opening);
  });
  file_ = open_locked(path, output.string() + ": another race is running in this folder");

  const std::string opening = to_text({{"race", race}});
  std::string first;
  std::getline(std::ifstream(path), first);
  if (first == opening) {
    fmt::print(stderr, "Resuming the race that was stopped in {}\n", output.string());
    // What the kill tore stays a line of its own.
    file_.write("\n");
  } else {
    if (const auto job = live_slurm_job(folder_ / "slurm")) {
      throw InputError(
          fmt::format("{}: Slurm job {} of another race is running here", output.string(), *job));
    }
    if (!first.empty()) {
      fmt::print(stderr, "Starting afresh: the race that was stopped here had other settings\n");
    }
    std::filesystem::remove_all(folder_ / "shards");
    check_system(ftruncate(file_.number(), 0), "cannot write " + path.string());
    file_.write(opening + "\n");
  }
  unread_.open(path);
}

void Journal::append(const Json& line) const {
  try {
    file_.write(to_text(line) + "\n");
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot write in " + folder_.string());
  }
}

void Journal::close_batch(const std::string& name, double left) const {
  append({{"batch", name}, {"left", left}});
}

const Journal::Batch& Journal::batch(const std::string& name) {
  unread_.clear();
  for (std::string text; std::getline(unread_, text);) {
    Json line = Json::parse(text, nullptr, false);
    if (!line.contains("batch")) continue;
    Batch& batch = batches_[line["batch"]];
    if (line.contains("left")) {
      batch.left = line["left"];
    } else {
      const Json& result = line.at("result");
      batch.lines[{result.at("model"), result.at("replicate"), result.at("contender")}] = line;
    }
  }
  return batches_[name];
}

}  // namespace amk
