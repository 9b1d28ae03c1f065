// Where the platform's work runs. A build has one of two ways: on_threads.cpp has threads of its own, and
// on_caller.cpp, for a browser, does all within the program's calls.
#pragma once

#include <chrono>
#include <functional>
#include <mutex>

#include <fragpu/options.hpp>

namespace fragpu::icd {

using Task = std::function<void()>;

/// The kind of GL context that can be made where the device's tasks run.
fragpu::Context kind_of_context();

/// The device's tasks run in order, with no lock held. This one does not throw.
void post_to_device(Task task);

/// One of the device's tasks calls this. The new one runs once no other has come for a millisecond or more,
/// unless a later call replaces it. With no threads it never does.
void post_to_idle_device(Task task);

/// For how long the device's thread, and a call that waits, stay awake before they sleep.
void let_threads_spin(std::chrono::microseconds time);

/// Each waits for the task, and throws what it throws.
void call_on_device(const Task& task);
void call_on_compiler(const Task& task);

/// A program's callbacks run in order, with no lock held, so one can make any call, even a blocking one. Once
/// the process is exiting, they are dropped.
void call_back(Task callback);

/// Has the callbacks that are due return before the program's call does, as many programs expect of one that
/// waits.
void wait_for_callbacks();

/// Lets go of the lock until `is_ready`, which it guards. Returns false if nothing could bring that about.
[[nodiscard]] bool wait_until(std::unique_lock<std::mutex>& lock, const std::function<bool()>& is_ready);

/// Whoever may have ended such a wait calls this.
void wake_waiters();

/// The last step of each of the program's calls.
void end_call() noexcept;

}  // namespace fragpu::icd
