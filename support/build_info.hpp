#pragma once

#include <string_view>

namespace amk {

struct BuildInfo {
  std::string_view version;
  std::string_view commit;
  std::string_view commit_date;
  std::string_view build_type;
  std::string_view compiler;
  /// The interpreter that had the report's packages when the build was configured.
  std::string_view python;
};

extern const BuildInfo build_info;

}  // namespace amk
