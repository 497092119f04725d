#pragma once

#include <amk/bench/results/results.hpp>
#include <amk/support/process.hpp>

namespace amk {

/// The process `plots.race`, which decides what is measured and concludes. Its __main__.py has the
/// protocol.
class Referee {
 public:
  /// Returns at once: Python starts while the models are read.
  explicit Referee(const std::vector<std::string>& command);
  Referee(const Referee&) = delete;
  ~Referee();

  void send(const Json& message);
  Json receive();

 private:
  Descriptor to_referee_;
  Descriptor from_referee_;
  pid_t process_;
};

}  // namespace amk
