#include <amk/bench/compare/controller.hpp>

#include <unistd.h>

#include <csignal>

namespace amk {

Controller::Controller(const std::vector<std::string>& command) {
  auto [its_input, our_output] = Descriptor::pipe();
  auto [our_input, its_output] = Descriptor::pipe();
  process_ = start_program(command, {its_input.number(), its_output.number(), -1});
  to_controller_ = std::move(our_output);
  from_controller_ = std::move(our_input);
}

Controller::~Controller() {
  kill(process_, SIGKILL);
  wait_for(process_);
}

Json Controller::ask(const Json& message) {
  to_controller_.write(to_text(message) + "\n");
  std::string line;
  std::array<char, 4096> chunk{};
  while (!line.ends_with('\n')) {
    const ssize_t count =
        TEMP_FAILURE_RETRY(read(from_controller_.number(), chunk.data(), chunk.size()));
    if (count <= 0) throw std::runtime_error("the Python part of amk compare has stopped");
    line.append(chunk.data(), static_cast<std::size_t>(count));
  }
  Json reply = Json::parse(line);
  if (!reply.contains("error")) return reply;
  if (reply["code"] == exit_limit) throw LimitError(reply.value("error", ""));
  throw InputError(reply.value("error", ""));
}

}  // namespace amk
