#pragma once

#include <sys/mman.h>

#include <memory>
#include <new>

namespace amk {

/// An object that this process and those that it forks all see. It must hold no pointer.
template <class Object>
std::shared_ptr<Object> share_with_children() {
  void* memory =
      mmap(nullptr, sizeof(Object), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  return {new (memory) Object, [](Object* shared) { munmap(shared, sizeof(Object)); }};
}

}  // namespace amk
