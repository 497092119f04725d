#include <amk/bench/race/referee.hpp>

#include <unistd.h>

#include <csignal>

namespace amk {

Referee::Referee(const std::vector<std::string>& command) {
  auto [its_input, our_output] = Descriptor::pipe();
  auto [our_input, its_output] = Descriptor::pipe();
  process_ = start_program(command, {its_input.number(), its_output.number(), -1});
  to_referee_ = std::move(our_output);
  from_referee_ = std::move(our_input);
}

Referee::~Referee() {
  kill(process_, SIGKILL);
  wait_for(process_);
}

void Referee::send(const Json& message) { to_referee_.write(to_text(message) + "\n"); }

Json Referee::receive() {
  std::string line;
  std::array<char, 4096> chunk{};
  while (!line.ends_with('\n')) {
    const ssize_t count =
        TEMP_FAILURE_RETRY(read(from_referee_.number(), chunk.data(), chunk.size()));
    if (count <= 0) throw std::runtime_error("the Python part of amk compare has stopped");
    line.append(chunk.data(), static_cast<std::size_t>(count));
  }
  return Json::parse(line);
}

}  // namespace amk
