#include <amk/bench/cases/catalogue.hpp>
#include <amk/bench/study/sweep_folder.hpp>
#include <amk/support/build_info.hpp>
#include <amk/support/durable_file.hpp>
#include <amk/support/interrupt.hpp>

#include <fmt/format.h>

#include <fstream>
#include <ranges>

namespace amk {
namespace {

namespace fs = std::filesystem;

std::string cell_of(std::string name) {
  const std::size_t first = name.find('/');
  return first == std::string::npos ? name : name.erase(first, name.find('/', first + 1) - first);
}

Json settings_of(const Settings& settings) {
  std::vector<std::string> solvers(settings.solvers.size());
  std::ranges::transform(settings.solvers, solvers.begin(), &SolverSpec::label);
  Json bounds = Json::array();
  for (const auto& [numerator, denominator, offset] : settings.k) {
    bounds.push_back(numerator == 0
                         ? Json(offset)
                         : Json(fmt::format("{}n/{}{:+}", numerator, denominator, offset)));
  }
  Json stored{{"suite", to_string(settings.suite)},
              {"seed", settings.seed},
              {"replicates", settings.replicates},
              {"timeout", settings.limits.seconds.value_or(0)},
              {"memory", settings.limits.memory_bytes.value_or(0)},
              {"max_literals", settings.limits.max_literals},
              {"filter", settings.filter},
              {"n", settings.n},
              {"k", bounds},
              {"solver", solvers}};
  for (const Catalogue& catalogue : catalogues()) {
    for (const CaseFlag& factor : catalogue.factors) {
      Json& values = stored[factor.name] = Json::array();
      for (const std::string& word : settings.chosen(factor.name)) {
        values.push_back(word == "on" || word == "off" ? Json(word == "on") : Json(word));
      }
    }
  }
  // Through text and back, as the stored ones have been.
  return Json::parse(to_text(stored));
}

[[noreturn]] void refuse(const SweepFolder& folder, const std::string& difference) {
  throw InputError(fmt::format(
      "{}: holds a sweep with other settings: {}. Repeat its flags, or choose another folder",
      folder.root.string(), difference));
}

void require_same(const SweepFolder& folder, const Json& stored, const Json& wanted) {
  for (const auto& item : stored.items()) {
    const Json now = wanted.value(item.key(), Json());
    if (now == item.value()) continue;
    refuse(folder, fmt::format("{} was {:.200} and is now {:.200}", item.key(),
                               to_text(item.value()), to_text(now)));
  }
}

/// Throws InputError if the file is anything but a merge of the sweep that `began` so.
void refuse_foreign_results(const fs::path& results, const Json& began) {
  refuse_if_foreign(results, [&](const std::filesystem::path& file) {
    const Json merged = Json::parse(std::ifstream(file), nullptr, false);
    return std::ranges::all_of(std::array{"date", "host_name", "executable"}, [&](const char* key) {
      const auto place = Json::json_pointer("/context") / key;
      return merged.is_object() && merged.contains(place) &&
             merged[place] == began.value(key, Json());
    });
  });
}

}  // namespace

const StoredRound::LinesByCase& StoredRound::counted() const {
  static const LinesByCase none;
  const auto count = [](const auto& entry) { return entry.second.size(); };
  return by_origin.empty() ? none : std::ranges::max_element(by_origin, {}, count)->second;
}

bool StoredRound::has_own(const Case& subject) const {
  const auto own = by_origin.find(fmt::format("{} {}", host_name(), build_info.commit));
  return own != by_origin.end() && own->second.contains(subject.name());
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

StoredRounds SweepFolder::read_shards() const {
  StoredRounds rounds;
  ShardReader(shards()).read_new([&](const std::string& line) {
    const Json row = Json::parse(line, nullptr, false);
    const auto has_text = [&](const char* key) {
      return row.contains(key) && row[key].is_string();
    };
    if (!std::ranges::all_of(std::array{"run_name", "label", "host", "commit"}, has_text) ||
        !row.value("repetition_index", Json()).is_number_integer()) {
      return;
    }
    const std::string name = row["run_name"];
    const std::string origin = row.value("host", "") + " " + row.value("commit", "");
    rounds[{cell_of(name), row["repetition_index"].get<int>()}].by_origin[origin].emplace(name,
                                                                                          line);
  });
  return rounds;
}

void SweepFolder::start(const Settings& settings, const std::vector<Cell>& cells) const {
  for (const fs::path& path : {results(), shards()}) {
    if (!fs::exists(path)) continue;
    throw InputError(path.string() +
                     ": exists, with no sweep.json beside it; choose another folder");
  }
  Json cases = Json::array();
  for (const Case& subject : std::views::join(cells)) {
    cases.push_back({{"name", subject.name()}});
    if (!subject.input.empty()) cases.back()["input"] = subject.input;
  }
  replace_file(manifest(), to_text({{"amk_format", std::to_string(results_format)},
                                    {"settings", settings_of(settings)},
                                    {"context", make_context(settings, cells)},
                                    {"cases", cases}}) +
                               "\n");
}

void SweepFolder::resume(const Settings& settings, std::vector<Cell>& cells) const {
  const Json stored = read_manifest();
  refuse_foreign_results(results(), stored["context"]);
  require_same(*this, stored["settings"], settings_of(settings));
  const bool same_build = stored["context"].value("amk_commit", "") == build_info.commit;

  std::map<std::string, std::string> inputs;
  for (const Json& entry : stored["cases"]) inputs[entry.at("name")] = entry.value("input", "");
  for (Cell& cell : cells) {
    std::erase_if(cell, [&](const Case& subject) {
      const auto entry = inputs.extract(subject.name());
      // A later version may have more cases; the sweep keeps those that it began with.
      if (!entry && same_build) refuse(*this, subject.name() + " is not among its cases");
      if (entry && entry.mapped() != subject.input) {
        refuse(*this, "the input of " + subject.name() + " has changed");
      }
      return !entry;
    });
  }
  std::erase_if(cells, [](const Cell& cell) { return cell.empty(); });
  if (!inputs.empty()) refuse(*this, "it also has " + inputs.begin()->first);
}

void SweepFolder::require_same_solvers(const Settings& settings,
                                       const std::vector<Cell>& cells) const {
  const Json began = read_manifest()["context"];
  const Json now = Json::parse(to_text(make_context(settings, cells)));
  require_same(*this, began.value("amk_solvers", Json::object()), now["amk_solvers"]);
  if (began.value("amk_commit", "") != build_info.commit) {
    fmt::print(stderr,
               "This sweep began under commit {}. New rows will carry the commit {}, and a report "
               "judges the two apart. For one verdict, sweep again in a new folder.\n",
               began.value("amk_commit", ""), build_info.commit);
  }
}

int SweepFolder::merge() const {
  Json stored = read_manifest();
  refuse_foreign_results(results(), stored["context"]);
  StoredRounds measured = read_shards();
  std::vector<Json> rows;
  std::size_t missing = 0;
  for (const Json& entry : stored["cases"]) {
    const std::string name = entry.at("name");
    for (int replicate = 0; replicate < stored["settings"]["replicates"]; ++replicate) {
      const auto& lines = measured[{cell_of(name), replicate}].counted();
      if (!lines.contains(name)) {
        ++missing;
        continue;
      }
      Json& row = rows.emplace_back(Json::parse(lines.at(name)));
      if (row["commit"] == stored["context"]["amk_commit"]) row.erase("commit");
      if (entry.contains("input")) row["input"] = entry["input"];  // version 1.0 left it out
    }
  }
  const bool faulty = report_faults(rows);
  if (missing > 0) stored["context"]["amk_interrupted"] = true;
  replace_file(results(), results_as_json(stored["context"], rows));
  fmt::print("{}\n", results().string());
  if (missing > 0)
    fmt::print(stderr, "{} measurements are missing; the sweep's command resumes it.\n", missing);
  throw_if_interrupted();
  return missing > 0 || faulty ? exit_check_failed : exit_ok;
}

}  // namespace amk
