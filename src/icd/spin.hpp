// Waking a thread that sleeps takes longer than a launch. So one that expects a short wait stays awake.
#pragma once

#include <chrono>
#include <mutex>
#include <thread>

namespace fragpu::icd {

/// Returns whether `is_ready()` came true in time. Other threads may have the core meanwhile.
template <class IsReady>
bool spin_until(std::chrono::steady_clock::time_point deadline, const IsReady& is_ready) {
    while (!is_ready()) {
        if (std::chrono::steady_clock::now() >= deadline) return false;
        std::this_thread::yield();
    }
    return true;
}

/// For a mutex that is held for a microsecond or so.
inline void relock(std::unique_lock<std::mutex>& lock) {
    constexpr int attempts = 1000;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        if (lock.try_lock()) return;
    }
    lock.lock();
}

[[nodiscard]] inline std::unique_lock<std::mutex> lock_of(std::mutex& mutex) {
    std::unique_lock lock(mutex, std::defer_lock);
    relock(lock);
    return lock;
}

}  // namespace fragpu::icd
