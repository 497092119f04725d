#pragma once

#include <amk/support/clock.hpp>

#include <string_view>

namespace amk {

/// A status line on standard error: rewritten in place on a terminal, and now and then in a log.
class StatusLine {
 public:
  StatusLine() = default;
  StatusLine(const StatusLine&) = delete;
  ~StatusLine() { clear(); }

  void show(std::string_view text);
  /// For a text that may not change again soon.
  void show_at_once(std::string_view text) {
    last_shown_ = {};
    show(text);
  }
  /// Call before printing anything else.
  void clear();

 private:
  Clock::time_point last_shown_ = Clock::now();
  bool visible_ = false;
};

/// Measurements done, and the time that the rest will take at the pace so far.
class Progress : public StatusLine {
 public:
  Progress(std::size_t done_before, std::size_t total) : done_before_(done_before), total_(total) {}

  void update(std::size_t done, std::string_view detail = {});

 private:
  std::size_t done_before_;
  std::size_t total_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace amk
