#include "gl/context/process.hpp"

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <utility>

#include "support/fork.hpp"

namespace fragpu::gl {
namespace {

constinit std::atomic<bool> exiting = false;

// A plain pointer, so that destructors that run after ThreadEnd's can still use it.
constinit thread_local PerThread* kept = nullptr;

/// On the main thread this runs before any static destructor or exit handler, the driver's included.
struct ThreadEnd {
    ~ThreadEnd() {
        if (on_main_thread()) exiting = true;
        if (!is_inherited(DriverKind::gl)) delete std::exchange(kept, nullptr);
    }
};

void watch_this_thread() { thread_local const ThreadEnd end; }

// The main thread may never call fragpu, and exit() may be called on another.
[[maybe_unused]] const bool watching_for_exit =
    (watch_this_thread(), std::atexit([] { exiting = true; }) == 0);

}  // namespace

bool on_main_thread() {
#ifdef __APPLE__
    return pthread_main_np() != 0;
#elif defined(__EMSCRIPTEN__)
    return true;  // The library is built without threads there.
#else
    thread_local const bool is_main = gettid() == getpid();
    return is_main;
#endif
}

bool process_is_exiting() { return exiting; }

PerThread* PerThread::find() noexcept { return kept; }

void PerThread::keep(std::unique_ptr<PerThread> object) {
    watch_this_thread();
    kept = object.release();
}

}  // namespace fragpu::gl
