// Runs the platform's work on three threads: the device's, the compiler's, and one for callbacks, so that a
// slow one does not hold the device up.
#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <utility>

#include "icd/exit.hpp"
#include "icd/running.hpp"
#include "icd/spin.hpp"
#include "icd/thread.hpp"

namespace fragpu::icd {
namespace {

struct Callbacks {
    std::mutex mutex;
    std::condition_variable has_returned;
    Thread* thread = nullptr;
    std::uint64_t posted = 0, returned = 0;
    std::uint64_t given_up = 0;  // Nobody waits again for the first so many.
};

Callbacks& callbacks() {
    static auto& all = *new Callbacks;
    return all;
}

Thread& device_thread() {
    static Thread& thread = Thread::start("fragpu device");
    return thread;
}

std::condition_variable& waiters() {
    static auto& condition = *new std::condition_variable;
    return condition;
}

constinit std::atomic<std::uint32_t> wakings = 0;

}  // namespace

/// GLFW makes contexts on the main thread alone.
fragpu::Context kind_of_context() { return fragpu::Context::egl; }

void post_to_device(Task task) { device_thread().post(std::move(task)); }

void post_to_idle_device(Task task) { device_thread().post_for_idle_time(std::move(task)); }

void let_threads_spin(std::chrono::microseconds time) { device_thread().spin_time = time; }

void call_on_device(const Task& task) { device_thread().call(task); }

/// The front end needs more stack than the program's thread may have.
void call_on_compiler(const Task& task) {
    static Thread& thread = Thread::start("fragpu compiler");
    thread.call(task);
}

void call_back(Task callback) {
    Callbacks& all = callbacks();
    const std::lock_guard lock(all.mutex);
    if (all.thread == nullptr) all.thread = &Thread::start("fragpu callback");
    all.thread->post([&all, callback = std::move(callback)]() mutable {
        if (!is_exiting()) callback();
        callback = nullptr;
        const std::lock_guard counting(all.mutex);
        ++all.returned;
        all.has_returned.notify_all();
    });
    ++all.posted;
}

/// It gives up after a second, since a callback may itself be waiting for the caller.
void wait_for_callbacks() {
    Callbacks& all = callbacks();
    std::unique_lock lock(all.mutex);
    const std::uint64_t due = all.posted;
    if (all.returned == due || all.returned < all.given_up || all.thread->is_this_thread()) return;
    if (!all.has_returned.wait_for(lock, std::chrono::seconds(1), [&] { return all.returned >= due; }))
        all.given_up = std::max(all.given_up, due);
}

bool wait_until(std::unique_lock<std::mutex>& lock, const std::function<bool()>& is_ready) {
    const auto deadline = std::chrono::steady_clock::now() + device_thread().spin_time.load();
    for (bool was_woken = true; was_woken && !is_ready();) {
        const std::uint32_t before = wakings;
        lock.unlock();
        was_woken = spin_until(deadline, [before] { return wakings != before; });
        relock(lock);
    }
    waiters().wait(lock, is_ready);
    return true;
}

void wake_waiters() {
    ++wakings;
    waiters().notify_all();
}

/// The threads need no help.
void end_call() noexcept {}

}  // namespace fragpu::icd
