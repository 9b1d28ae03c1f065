#include "support/fork.hpp"

#include <array>
#include <atomic>
#include <cstdlib>

#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)
#include <pthread.h>
#endif

#include "support/fail.hpp"

#ifdef __GLIBC__
#include <cxxabi.h>
#include <dlfcn.h>

#include <cstdio>
#include <iostream>

// Stands for the program, or the shared library, that this code is linked into.
extern "C" void* __dso_handle;  // NOLINT(readability-identifier-naming)
#endif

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

#ifdef __GLIBC__
/// Of the handlers that are left, runs those of this program, which include its static destructors.
void end_exit_early_if_forked(int status, void* /*unused*/) {
    if (!is_inherited(DriverKind::gl)) return;
    abi::__cxa_finalize(&__dso_handle);
    std::cout.flush();
    std::clog.flush();
    std::fflush(nullptr);
    std::_Exit(status);
}
#endif

}  // namespace

void keep_forked_exits_from_the_driver() {
#ifdef __GLIBC__
    [[maybe_unused]] static const int once = [] {
        // This kind of handler stays when its library is unloaded, so the library must stay too.
        if (Dl_info module; dladdr(&__dso_handle, &module) != 0)
            dlopen(module.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
        return on_exit(end_exit_early_if_forked, nullptr);
    }();
#endif
}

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
