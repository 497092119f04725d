#include <amk/python/long_call.hpp>
#include <amk/support/interrupt.hpp>

#include <pybind11/pybind11.h>
#include <unistd.h>

namespace amk::python {
namespace {

/// Like pybind11's gil_scoped_release, which aborts in a daemon thread if the interpreter exits.
class InterpreterLock {
 public:
  void release() { thread_ = PyEval_SaveThread(); }

  void take() noexcept {
    try {
      if (thread_ != nullptr) PyEval_RestoreThread(std::exchange(thread_, nullptr));
    } catch (...) {
      // Python is ending this thread by unwinding it. From 3.14 it lets it sleep, as we do.
      while (true) pause();
    }
  }

  ~InterpreterLock() { take(); }

 private:
  PyThreadState* thread_ = nullptr;
};

void run_signal_handlers() {
  if (PyErr_CheckSignals() != 0) throw pybind11::error_already_set();
}

}  // namespace

void without_lock(const std::function<void(const WithLock&)>& work) {
  InterpreterLock lock;
  // If the code throws, the lock stays taken while the exception leaves.
  const WithLock with_lock = [&](const std::function<void()>& code) {
    lock.take();
    code();
    lock.release();
  };
  const InterruptCheck check([&] { with_lock(run_signal_handlers); });
  lock.release();
  work(with_lock);
}

void wait_without_lock(const std::function<bool()>& is_done) {
  without_lock([&](const WithLock&) {
    while (!is_done()) throw_if_interrupted();
  });
}

}  // namespace amk::python
