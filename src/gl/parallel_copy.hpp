#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

namespace fragpu::gl {

/// Copies host memory on a few threads, because one alone is slower than the bus to a GPU.
/// The threads start with the first large copy, and sleep between copies.
class ParallelCopy {
public:
    ParallelCopy() = default;
    ParallelCopy(const ParallelCopy&) = delete;
    ParallelCopy& operator=(const ParallelCopy&) = delete;
    ~ParallelCopy();

    /// Returns when all is copied. `to` is aligned to 16 bytes, and is not brought into the cache.
    void copy(std::span<const std::byte> bytes, std::byte* to);

private:
    void start_helpers();
    void help();
    /// The caller takes pieces too, so it never waits for a helper that is slow to wake.
    void copy_pieces(std::unique_lock<std::mutex>& lock);

    std::mutex mutex_;
    std::condition_variable has_work_, is_done_;
    std::span<const std::byte> untaken_;
    std::byte* to_ = nullptr;
    std::size_t uncopied_ = 0;
    bool stopping_ = false;
    std::vector<std::thread> helpers_;
};

}  // namespace fragpu::gl
