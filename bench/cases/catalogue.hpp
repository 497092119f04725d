#pragma once

#include <amk/bench/cases/case.hpp>
#include <amk/bench/cases/settings.hpp>

namespace amk {

/// A flag `--amk_NAME` that only one catalogue knows.
struct CaseFlag {
  std::string name;
  std::string help;
  /// A value as names spell it. Throws InputError.
  std::function<std::string(const std::string&)> spell = nullptr;
};

/// The cases of one benchmark program.
struct Catalogue {
  std::string program;
  std::string summary;
  /// Names files or folders, which then take the suite's place.
  CaseFlag input;
  /// What changes how a problem is solved, and never its answer. Each is also a key in names.
  std::vector<CaseFlag> factors;
  /// Whether it reads --amk_n and --amk_k.
  bool has_grid;
  /// Before the filter. A case may be listed more than once.
  std::vector<Case> (*cases)(const Settings&);
};

Catalogue amk_catalogue();
Catalogue hidato_catalogue();

inline std::span<const Catalogue> catalogues() {
  static const std::array table{amk_catalogue(), hidato_catalogue()};
  return table;
}

}  // namespace amk
