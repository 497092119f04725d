#include <amk/encoders/cardinality/network/clause_buffer.hpp>

#include <algorithm>

namespace amk::network {
namespace {

/// In words. The buffer starts small for small constraints, and stays within the fastest cache.
constexpr std::size_t first_capacity = 256;
constexpr std::size_t full_capacity = 2048;

}  // namespace

void ClauseBuffer::start(ClauseSink* sink) {
  sink_ = sink;
  cursor_ = words_.data();
  clauses_ = 0;
}

void ClauseBuffer::flush() {
  std::copy(words_.data(), cursor_, sink_->append(words().size(), clauses_));
  start(sink_);
}

void ClauseBuffer::make_room(std::size_t count) {
  if (sink_ != nullptr && words_.size() >= full_capacity) flush();
  const std::size_t held = words().size();
  if (held + count <= words_.size()) return;
  words_.resize(std::max(2 * (held + count), first_capacity));
  cursor_ = words_.data() + held;
  limit_ = words_.data() + words_.size();
}

}  // namespace amk::network
