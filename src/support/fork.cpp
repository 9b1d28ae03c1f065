#include "support/fork.hpp"

#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)
#include <pthread.h>
#endif

#include <array>
#include <atomic>

#include "support/fail.hpp"

namespace fragpu {
namespace {

enum class Started { never, here, before_fork };

constinit std::array<std::atomic<Started>, 2> drivers{};

std::atomic<Started>& started(DriverKind kind) { return drivers[static_cast<std::size_t>(kind)]; }

[[maybe_unused]] const bool watching_for_forks = call_in_forked_child([] {
    for (std::atomic<Started>& driver : drivers) {
        if (driver == Started::here) driver = Started::before_fork;
    }
});

}  // namespace

void note_start_of(DriverKind kind) {
    refuse_if_inherited(kind);
    started(kind) = Started::here;
}

bool is_inherited(DriverKind kind) noexcept { return started(kind) == Started::before_fork; }

void refuse_if_inherited(DriverKind kind) {
    if (!is_inherited(kind)) return;
    fail(Errc::no_context, "this process came from fork() after ", kind == DriverKind::gl ? "GL" : "OpenCL",
         " was started, and a driver does not survive that; fork before the first device is opened or ",
         "listed, or have the child call exec()");
}

bool call_in_forked_child([[maybe_unused]] void (*handler)()) {
#if defined(_WIN32) || defined(__EMSCRIPTEN__)
    return false;
#else
    return pthread_atfork(nullptr, nullptr, handler) == 0;
#endif
}

}  // namespace fragpu
