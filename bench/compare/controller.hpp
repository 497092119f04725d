#pragma once

#include <amk/bench/results/results.hpp>
#include <amk/support/process.hpp>

namespace amk {

/// The process `plots.compare`, which decides what is measured, concludes, and puts the files in
/// place. Its __main__.py has the protocol.
class Controller {
 public:
  /// Returns at once: Python starts while the models are read.
  explicit Controller(const std::vector<std::string>& command);
  Controller(const Controller&) = delete;
  ~Controller();

  /// Sends a message and returns the reply. Throws InputError or LimitError if that is an error.
  Json ask(const Json& message);

 private:
  Descriptor to_controller_;
  Descriptor from_controller_;
  pid_t process_;
};

}  // namespace amk
