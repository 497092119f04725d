#include <amk/cnf/clause_store.hpp>

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <utility>

namespace amk {
namespace {

/// A block that will be filled at once. Faulting it in page by page would take several times as
/// long as the clauses do, so a large one gets huge pages and a middling one is mapped in one call.
void* allocate_for_filling(std::size_t bytes) {
#ifdef MADV_POPULATE_WRITE
  constexpr std::size_t page = 4 << 10;
  constexpr std::size_t huge_page = 2 << 20;
  if (bytes >= 8 * page) {
    const bool huge = bytes >= huge_page / 4;
    const std::size_t unit = huge ? huge_page : page;
    const std::size_t rounded = (bytes + unit - 1) / unit * unit;
    void* const block = std::aligned_alloc(unit, rounded);
    if (block != nullptr) madvise(block, rounded, huge ? MADV_HUGEPAGE : MADV_POPULATE_WRITE);
    return block;
  }
#endif
  return std::malloc(bytes);
}

}  // namespace

ClauseStore::ClauseStore(const ClauseStore& other) : ClauseStore() {
  std::ranges::copy(other.words(), append(other.words().size(), other.clauses()));
}

ClauseStore::ClauseStore(ClauseStore&& other) noexcept { *this = std::move(other); }

ClauseStore& ClauseStore::operator=(ClauseStore&& other) noexcept {
  std::swap(begin_, other.begin_);
  std::swap(cursor_, other.cursor_);
  std::swap(limit_, other.limit_);
  std::swap(clauses_, other.clauses_);
  return *this;
}

ClauseStore::~ClauseStore() { std::free(begin_); }

void ClauseStore::reserve(const FormulaSize& more) {
  room(saturating_add(saturating_add(more.clauses, more.literals), spare_words));
}

void ClauseStore::clear() {
  cursor_ = begin_;
  clauses_ = 0;
}

void ClauseStore::make_room(std::size_t count) {
  const std::size_t used = words().size();
  if (count > std::numeric_limits<std::size_t>::max() / 16) throw std::bad_alloc();
  const std::size_t capacity = used + std::max(count, used / 2);
  const std::size_t bytes = capacity * sizeof(std::int32_t);
  // realloc remaps a large block where a vector would copy it.
  auto* block = static_cast<std::int32_t*>(begin_ == nullptr ? allocate_for_filling(bytes)
                                                             : std::realloc(begin_, bytes));
  if (block == nullptr) throw std::bad_alloc();
  begin_ = block;
  cursor_ = block + used;
  limit_ = block + capacity;
}

}  // namespace amk
