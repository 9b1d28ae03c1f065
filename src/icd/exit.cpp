#include "icd/exit.hpp"

#include <chrono>
#include <cstdlib>
#include <thread>

#include "gl/context/process.hpp"
#include "icd/api.hpp"
#include "support/fork.hpp"

namespace fragpu::icd {
namespace {

constinit std::atomic<bool> exit_has_begun = false;

/// Set on the platform's own threads, which must not wait for themselves if a driver calls exit().
thread_local bool delays_exit = false;

constinit std::atomic<int> exit_delays = 0;

void begin_exit() {
    exit_has_begun = true;
    if (delays_exit || is_inherited(DriverKind::gl)) return;
    while (exit_delays > 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

struct EndOfMain {
    ~EndOfMain() { begin_exit(); }
};

}  // namespace

const std::atomic<bool>& is_exiting() { return exit_has_begun; }

/// It counts itself before it looks, so either it sees the exit or the exit sees it.
ExitDelay::ExitDelay() {
    ++exit_delays;
    if (exit_has_begun) {
        --exit_delays;
        throw Failure{CL_OUT_OF_RESOURCES};
    }
    delays_exit = true;
}

ExitDelay::~ExitDelay() { --exit_delays; }

void watch_for_exit_of_main() {
    if (!gl::on_main_thread()) return;
    thread_local const EndOfMain end;
}

void watch_for_exit() { std::atexit(begin_exit); }

}  // namespace fragpu::icd
