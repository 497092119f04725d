# A user's project that takes the encoders from a git URL. scripts/check-install builds it.
cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(amk GIT_REPOSITORY ${AMK_URL} GIT_TAG ${AMK_TAG})
FetchContent_MakeAvailable(amk)

add_executable(user ${amk_SOURCE_DIR}/examples/shifts.cpp)
target_link_libraries(user PRIVATE amk::encoders)
