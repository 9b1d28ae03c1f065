#include "icd/callbacks.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <utility>

#include "icd/exit.hpp"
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

}  // namespace

void call_back(std::function<void()> callback) {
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

void wait_for_callbacks() {
    Callbacks& all = callbacks();
    std::unique_lock lock(all.mutex);
    const std::uint64_t due = all.posted;
    if (all.returned == due || all.returned < all.given_up || all.thread->is_this_thread()) return;
    if (!all.has_returned.wait_for(lock, std::chrono::seconds(1), [&] { return all.returned >= due; }))
        all.given_up = std::max(all.given_up, due);
}

}  // namespace fragpu::icd
