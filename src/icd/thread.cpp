#include "icd/thread.hpp"

#include <cfenv>
#include <csignal>
#include <cstddef>
#include <functional>
#include <future>
#include <memory>
#include <utility>

#include "icd/api.hpp"
#include "icd/spin.hpp"

namespace fragpu::icd {
namespace {

constexpr std::size_t stack_bytes = std::size_t{16} << 20U;

/// All but those that a thread's own mistake raises.
sigset_t signals_from_outside() {
    sigset_t signals;
    sigfillset(&signals);
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS}) sigdelset(&signals, signal);
    return signals;
}

}  // namespace

Thread& Thread::start(const char* name) {
    std::unique_ptr<Thread> thread(new Thread);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);

    // A thread starts with the mask of the one that makes it.
    const sigset_t blocked = signals_from_outside();
    sigset_t callers;
    pthread_sigmask(SIG_BLOCK, &blocked, &callers);
    const int error = pthread_create(&thread->id_, &attributes, run, thread.get());
    pthread_sigmask(SIG_SETMASK, &callers, nullptr);
    pthread_attr_destroy(&attributes);

    require(error == 0, CL_OUT_OF_HOST_MEMORY);
    pthread_setname_np(thread->id_, name);
    return *thread.release();
}

void Thread::post(Task task) {
    {
        const auto lock = lock_of(mutex_);
        tasks_.push_back(std::move(task));
        has_tasks_ = true;
    }
    was_posted_.notify_one();
}

void Thread::call(const Task& task) {
    const auto packaged = std::make_shared<std::packaged_task<void()>>(std::cref(task));
    std::future<void> result = packaged->get_future();
    post([packaged] { (*packaged)(); });
    result.get();
}

Task Thread::next_task() {
    const auto has_tasks = [this] { return has_tasks_.load(); };
    if (!is_idle_ && !has_tasks()) spin_until(std::chrono::steady_clock::now() + spin_time.load(), has_tasks);
    std::unique_lock lock = lock_of(mutex_);
    is_idle_ = idle_task_ && !was_posted_.wait_for(lock, std::chrono::milliseconds(1), has_tasks);
    if (is_idle_) return std::exchange(idle_task_, nullptr);
    was_posted_.wait(lock, has_tasks);
    Task task = std::move(tasks_.front());
    tasks_.pop_front();
    has_tasks_ = !tasks_.empty();
    return task;
}

void* Thread::run(void* self) {
    std::fesetenv(FE_DFL_ENV);  // The compiler folds constants, and the program may round otherwise.
    for (;;) static_cast<Thread*>(self)->next_task()();
}

}  // namespace fragpu::icd
