#pragma once

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <utility>

#include "icd/running.hpp"

namespace fragpu::icd {

/// A thread that runs tasks in order, with a large stack and none of the program's signals. It lasts as long
/// as the process.
class Thread {
public:
    /// Throws Failure if the system gives no thread. The name has at most 15 characters.
    static Thread& start(const char* name);

    /// The task does not throw.
    void post(Task task);

    /// Only this thread calls it. The task runs once the thread has slept for a millisecond.
    void post_for_idle_time(Task task) { idle_task_ = std::move(task); }

    /// Waits for the task, and throws what it throws. Only other threads call this.
    void call(const Task& task);

    bool is_this_thread() const { return pthread_equal(id_, pthread_self()) != 0; }

    /// For how long it looks for the next task before it sleeps.
    std::atomic<std::chrono::microseconds> spin_time{};

private:
    Thread() = default;

    Task next_task();
    [[noreturn]] static void* run(void* self);

    pthread_t id_{};
    std::mutex mutex_;
    std::condition_variable was_posted_;
    std::deque<Task> tasks_;
    std::atomic<bool> has_tasks_ = false;
    Task idle_task_;
    bool is_idle_ = false;
};

}  // namespace fragpu::icd
