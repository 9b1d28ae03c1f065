// Runs the platform's work with no threads. Each of the program's calls ends by doing all that can be done.
#include <chrono>
#include <deque>
#include <exception>
#include <mutex>
#include <utility>

#include "icd/exit.hpp"
#include "icd/running.hpp"

namespace fragpu::icd {
namespace {

struct Backlog {
    std::deque<Task> for_device, callbacks;
    bool is_in_callback = false;
};

/// Never destroyed, since a program's static objects make calls.
Backlog& backlog() {
    static auto& all = *new Backlog;
    return all;
}

Task take_first(std::deque<Task>& tasks) {
    Task task = std::move(tasks.front());
    tasks.pop_front();
    return task;
}

/// The calls that a callback makes run commands, but no other callback.
void work_off_backlog() noexcept try {
    Backlog& all = backlog();
    for (;;) {
        while (!all.for_device.empty()) take_first(all.for_device)();
        if (all.callbacks.empty() || all.is_in_callback || is_exiting()) return;
        all.is_in_callback = true;
        take_first(all.callbacks)();
        all.is_in_callback = false;
    }
} catch (...) {
    std::terminate();  // As on a thread, since nobody is there to be told.
}

}  // namespace

fragpu::Context kind_of_context() { return fragpu::Context::automatic; }

void post_to_device(Task task) { backlog().for_device.push_back(std::move(task)); }

void post_to_idle_device(Task /*task*/) {}  // NOLINT(performance-unnecessary-value-param)

void let_threads_spin(std::chrono::microseconds /*time*/) {}

void call_on_device(const Task& task) { task(); }

void call_on_compiler(const Task& task) { task(); }

void call_back(Task callback) { backlog().callbacks.push_back(std::move(callback)); }

/// end_call() sees to it.
void wait_for_callbacks() {}

bool wait_until(std::unique_lock<std::mutex>& lock, const std::function<bool()>& is_ready) {
    lock.unlock();
    work_off_backlog();
    lock.lock();
    return is_ready();
}

/// Nobody else can be waiting.
void wake_waiters() {}

void end_call() noexcept { work_off_backlog(); }

}  // namespace fragpu::icd
