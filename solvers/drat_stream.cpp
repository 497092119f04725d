#include <amk/solvers/drat_stream.hpp>

#include <new>
#include <utility>

namespace amk {
namespace {

/// The same for any order of the literals.
std::uint64_t hash_of(std::span<const Lit> clause) {
  std::uint64_t sum = 0;
  for (const Lit literal : clause) {
    std::uint64_t bits = static_cast<std::uint64_t>(literal.dimacs()) * 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 31)) * 0xbf58476d1ce4e5b9;
    sum += bits ^ (bits >> 29);
  }
  return sum;
}

}  // namespace

DratStream::DratStream(Proof& proof) : proof_(proof), file_(nullptr, std::fclose) {
  cookie_io_functions_t functions{};
  functions.write = [](void* cookie, const char* bytes, std::size_t size) {
    auto& stream = *static_cast<DratStream*>(cookie);
    // An exception must not pass through the C library.
    try {
      if (stream.is_closing_ || stream.has_failed()) return static_cast<ssize_t>(size);
      for (const char byte : std::span(bytes, size)) stream.take(static_cast<unsigned char>(byte));
    } catch (...) {
      stream.failure_ = std::current_exception();
    }
    return static_cast<ssize_t>(size);
  };
  file_.reset(fopencookie(this, "w", functions));
  if (!file_) throw std::bad_alloc();
}

void DratStream::catch_up() {
  std::fflush(file_.get());
  if (failure_) std::rethrow_exception(failure_);
}

/// A literal is twice its variable, plus 1 if it is negative, in groups of 7 bits.
void DratStream::take(unsigned char byte) {
  if (action_ == 0) {
    action_ = byte;
    return;
  }
  number_ |= (byte & 0x7fU) << std::exchange(shift_, shift_ + 7);
  if (byte >= 0x80) return;
  shift_ = 0;
  if (number_ == 0) return take_clause();
  const Lit variable = Var(static_cast<int>(number_ / 2));
  clause_.push_back(std::exchange(number_, 0) % 2 == 0 ? variable : ~variable);
}

void DratStream::take_clause() {
  if (std::exchange(action_, 0) == 'a') {
    proof_.erase(deleted_);
    deleted_.clear();
    const Proof::Id id = proof_.propagated(clause_);
    if (clause_.size() > 1) learned_.emplace(hash_of(clause_), id);
  } else if (const auto known = learned_.find(hash_of(clause_)); known != learned_.end()) {
    deleted_.push_back(known->second);
    learned_.erase(known);
  }
  clause_.clear();
}

}  // namespace amk
