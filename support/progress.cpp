#include <amk/support/progress.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <utility>

namespace amk {
namespace {

std::string as_duration(double seconds) {
  if (seconds < 100) return fmt::format("{} s", std::ceil(seconds));
  if (seconds < 6000) return fmt::format("{} min", std::round(seconds / 60));
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

void StatusLine::show(std::string_view text) {
  const bool terminal = isatty(STDERR_FILENO) != 0;
  if (seconds_since(last_shown_) < (terminal ? 0.1 : 5)) return;
  last_shown_ = Clock::now();
  visible_ = terminal;
  if (terminal) {
    // Wrapping is off for this line, or it could not be rewritten.
    fmt::print(stderr, "\r\033[K\033[?7l{}\033[?7h", text);
  } else {
    fmt::print(stderr, "{}\n", text);
  }
}

void StatusLine::clear() {
  if (std::exchange(visible_, false)) std::fputs("\r\033[K", stderr);
}

void Progress::update(std::size_t done, std::string_view detail) {
  std::string text = fmt::format("[{}/{}]", done, total_);
  if (done > done_before_ && done < total_) {
    const double pace = seconds_since(start_) / static_cast<double>(done - done_before_);
    text += fmt::format(" about {} left", as_duration(pace * static_cast<double>(total_ - done)));
  }
  show(detail.empty() ? text : fmt::format("{}  {}", text, detail));
}

}  // namespace amk
