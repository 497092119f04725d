// Makes any runs of a race's field, for the exhaustive runs of scripts/race_study.py.
//
// It prints the field, then answers each block on standard input with a list of results. All are
// lines of JSON, as between `amk compare` and its controller.

#include <amk/bench/race/study.hpp>
#include <amk/engine/load_model.hpp>

#include <iostream>

int main(int argc, char** argv) try {
  using namespace amk;
  std::vector<std::string> paths(argv + 1, argv + argc);
  FieldRules rules;
  rules.optimizing = std::erase(paths, "--optimize") > 0;
  if (paths.empty()) throw InputError("usage: race_runs [--optimize] MODEL...");
  const auto load = [&](const std::string& path) {
    return rules.optimizing ? load_with_objective(path) : load_decision_model(path);
  };
  const RaceStudy study(read_models(paths, load), rules, {.memory_bytes = default_memory});
  warm_up_solvers();
  std::cout << to_text(study.description()) << '\n';
  // Reading flushes what was printed.
  for (std::string block; std::getline(std::cin, block);) {
    Json results = Json::array();
    study.run_block(Json::parse(block), [&](Json line) { results.push_back(line["result"]); });
    std::cout << to_text(results) << '\n';
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
