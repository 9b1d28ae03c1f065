#pragma once

#include <pthread.h>

#include <condition_variable>
#include <deque>
#include <mutex>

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

    /// Waits for the task, and throws what it throws. Only other threads call this.
    void call(const Task& task);

    bool is_this_thread() const { return pthread_equal(id_, pthread_self()) != 0; }

private:
    Thread() = default;

    Task next_task();
    [[noreturn]] static void* run(void* self);

    pthread_t id_{};
    std::mutex mutex_;
    std::condition_variable has_tasks_;
    std::deque<Task> tasks_;
};

}  // namespace fragpu::icd
