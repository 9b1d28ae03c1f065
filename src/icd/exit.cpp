#include "icd/exit.hpp"

#include <cstdlib>
#include <mutex>

#include "gl/context/process.hpp"
#include "icd/api.hpp"
#include "support/fork.hpp"

namespace fragpu::icd {
namespace {

constinit std::atomic<bool> exit_has_begun = false;

/// Set on the platform's own threads, which must not wait for themselves if a driver calls exit().
thread_local bool delays_exit = false;

std::shared_mutex& exit_mutex() {
    static auto& mutex = *new std::shared_mutex;
    return mutex;
}

void begin_exit() {
    exit_has_begun = true;
    if (delays_exit || is_inherited(DriverKind::gl)) return;
    const std::lock_guard wait(exit_mutex());
}

struct EndOfMain {
    ~EndOfMain() { begin_exit(); }
};

}  // namespace

const std::atomic<bool>& is_exiting() { return exit_has_begun; }

ExitDelay::ExitDelay() : lock_(exit_mutex()) {
    require(!exit_has_begun, CL_OUT_OF_RESOURCES);
    delays_exit = true;
}

void watch_for_exit_of_main() {
    if (!gl::on_main_thread()) return;
    thread_local const EndOfMain end;
}

void watch_for_exit() { std::atexit(begin_exit); }

}  // namespace fragpu::icd
