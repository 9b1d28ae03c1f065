#include "gl/parallel_copy.hpp"

#if defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define FRAGPU_HAS_SSE2
#include <emmintrin.h>
#endif

#include <algorithm>
#include <cstring>
#include <system_error>

namespace fragpu::gl {
namespace {

constexpr std::size_t piece_bytes = std::size_t{256} << 10U;

/// Loading the target's lines into the cache to write them would be wasted.
void copy_past_the_cache(std::span<const std::byte> bytes, std::byte* to) {
    std::size_t done = 0;
#ifdef FRAGPU_HAS_SSE2
    for (; done + sizeof(__m128i) <= bytes.size(); done += sizeof(__m128i)) {
        _mm_stream_si128(reinterpret_cast<__m128i*>(to + done),
                         _mm_loadu_si128(reinterpret_cast<const __m128i*>(&bytes[done])));
    }
    _mm_sfence();
#endif
    std::memcpy(to + done, bytes.data() + done, bytes.size() - done);
}

}  // namespace

ParallelCopy::~ParallelCopy() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    has_work_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
}

void ParallelCopy::copy(std::span<const std::byte> bytes, std::byte* to) {
    if (bytes.size() < 4 * piece_bytes) return copy_past_the_cache(bytes, to);
    if (helpers_.empty()) start_helpers();
    std::unique_lock lock(mutex_);
    untaken_ = bytes;
    to_ = to;
    uncopied_ = bytes.size();
    has_work_.notify_all();
    copy_pieces(lock);
    is_done_.wait(lock, [this] { return uncopied_ == 0; });
}

void ParallelCopy::start_helpers() {
    static const std::size_t count = std::min(std::thread::hardware_concurrency() / 2, 3U);
    try {
        while (helpers_.size() < count) helpers_.emplace_back([this] { help(); });
    } catch (const std::system_error&) {
        // With fewer threads the copy is only slower.
    }
}

void ParallelCopy::help() {
    std::unique_lock lock(mutex_);
    while (!stopping_) {
        copy_pieces(lock);
        has_work_.wait(lock, [this] { return stopping_ || !untaken_.empty(); });
    }
}

void ParallelCopy::copy_pieces(std::unique_lock<std::mutex>& lock) {
    while (!untaken_.empty()) {
        const std::span<const std::byte> piece = untaken_.first(std::min(piece_bytes, untaken_.size()));
        std::byte* const to = to_;
        untaken_ = untaken_.subspan(piece.size());
        to_ += piece.size();
        lock.unlock();
        copy_past_the_cache(piece, to);
        lock.lock();
        uncopied_ -= piece.size();
        if (uncopied_ == 0) is_done_.notify_one();
    }
}

}  // namespace fragpu::gl
