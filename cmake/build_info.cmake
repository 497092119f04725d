# Runs at every build, so that results never carry a stale commit.
set(COMMIT unknown)
if(EXISTS ${SOURCE_DIR}/.git)
  execute_process(COMMAND git describe --always --dirty --abbrev=12 --exclude=*
    WORKING_DIRECTORY ${SOURCE_DIR} OUTPUT_VARIABLE COMMIT OUTPUT_STRIP_TRAILING_WHITESPACE)
  execute_process(COMMAND git log -1 --format=%cI
    WORKING_DIRECTORY ${SOURCE_DIR} OUTPUT_VARIABLE COMMIT_DATE OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
file(CONFIGURE OUTPUT ${OUTPUT} @ONLY CONTENT [[
#include <amk/support/build_info.hpp>

const amk::BuildInfo amk::build_info{"@VERSION@", "@COMMIT@", "@COMMIT_DATE@", "@BUILD_TYPE@",
                                     "@COMPILER@", R"(@PYTHON@)"};
]])
