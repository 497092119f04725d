#include <amk/bench/study/sweep.hpp>
#include <amk/support/durable_file.hpp>
#include <amk/support/lock.hpp>

#include <fmt/format.h>

#include <fstream>

namespace amk {

Descriptor SweepFolder::lock() const {
  return open_locked(root / "lock", root.string() + ": another sweep is running in this folder");
}

Json SweepFolder::read_manifest() const {
  std::ifstream file(manifest());
  check_system(file ? 0 : -1, "cannot read " + manifest().string());
  Json stored = Json::parse(file, nullptr, false);
  const auto has = [&](const char* pointer, Json::value_t type) {
    const Json::json_pointer place(pointer);
    return stored.is_object() && stored.contains(place) && stored[place].type() == type;
  };
  if (has("/amk_format", Json::value_t::string) &&
      stored["amk_format"] != std::to_string(results_format)) {
    throw InputError(fmt::format("{}: has format {}, which needs a newer amk", manifest().string(),
                                 to_text(stored["amk_format"])));
  }
  if (!has("/settings/replicates", Json::value_t::number_unsigned) ||
      !has("/context", Json::value_t::object) || !has("/cases", Json::value_t::array)) {
    throw InputError(manifest().string() + ": is damaged, or not a sweep's");
  }
  return stored;
}

void SweepFolder::refuse_foreign_results() const {
  const Json began = read_manifest()["context"];
  refuse_if_foreign(results(), [&](const std::filesystem::path& file) {
    const Json merged = Json::parse(std::ifstream(file), nullptr, false);
    return std::ranges::all_of(std::array{"date", "host_name", "executable"}, [&](const char* key) {
      const auto place = Json::json_pointer("/context") / key;
      return merged.is_object() && merged.contains(place) &&
             merged[place] == began.value(key, Json());
    });
  });
}

SweepFolder::Merged SweepFolder::merge() const {
  refuse_foreign_results();
  Json stored = read_manifest();
  const StoredRows measured(shards());
  std::vector<Json> rows;
  std::size_t missing = 0;
  for (const Json& entry : stored["cases"]) {
    for (int replicate = 0; replicate < stored["settings"]["replicates"]; ++replicate) {
      std::optional<Json> row = measured.row(entry.at("name"), replicate);
      if (!row) {
        ++missing;
        continue;
      }
      if ((*row)["commit"] == stored["context"]["amk_commit"]) row->erase("commit");
      if (entry.contains("input")) (*row)["input"] = entry["input"];  // version 1.0 left it out
      rows.push_back(std::move(*row));
    }
  }
  warn_of_contention(rows);
  const bool faulty = report_faults(rows);
  if (missing > 0) stored["context"]["amk_interrupted"] = true;
  replace_file(results(), results_as_json(stored["context"], rows));
  return {missing, faulty};
}

}  // namespace amk
