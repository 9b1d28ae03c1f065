#include "gl/staging_ring.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <bit>
#include <cstring>

#include "gl/driver.hpp"

namespace fragpu::gl {

namespace {

/// Only the device reads the ring, so loading its lines into the cache to write them would be wasted.
/// `to` is aligned to 16 bytes.
void copy_past_the_cache(std::span<const std::byte> bytes, std::byte* to) {
    std::size_t done = 0;
#ifdef __SSE2__
    for (; done + sizeof(__m128i) <= bytes.size(); done += sizeof(__m128i)) {
        _mm_stream_si128(reinterpret_cast<__m128i*>(to + done),
                         _mm_loadu_si128(reinterpret_cast<const __m128i*>(&bytes[done])));
    }
    _mm_sfence();
#endif
    std::memcpy(to + done, bytes.data() + done, bytes.size() - done);
}

}  // namespace

StagingRing::StagingRing(Driver& driver) : buffer_(driver.create(Objects::Kind::buffer)) {
    const Functions& gl = driver.gl;
    const auto bytes = static_cast<GLsizeiptr>(slot_bytes * fences_.size());
    constexpr GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_.name());
    if (driver.capabilities.persistent_mapping) {
        const auto allocate = gl.BufferStorage != nullptr ? gl.BufferStorage : gl.BufferStorageEXT;
        allocate(GL_PIXEL_UNPACK_BUFFER, bytes, nullptr, access | GL_CLIENT_STORAGE_BIT);
        memory_ = static_cast<std::byte*>(gl.MapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, bytes, access));
    } else {
        gl.BufferData(GL_PIXEL_UNPACK_BUFFER, bytes, nullptr, GL_STREAM_DRAW);
    }
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    driver.check_errors("allocating memory for uploads");
}

const void* StagingRing::stage(Driver& driver, std::span<const std::byte> bytes, std::size_t total_bytes) {
    constexpr std::size_t alignment = 256;
    if (used_ + bytes.size() > slot_bytes) next_slot(driver);
    const std::size_t offset = slot_ * slot_bytes + used_;
    used_ += (bytes.size() + alignment - 1) / alignment * alignment;
    driver.gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_.name());
    constexpr std::size_t likely_cached = std::size_t{32} << 20U;  // From main memory, memcpy is the faster.
    if (memory_ != nullptr && total_bytes <= likely_cached) {
        copy_past_the_cache(bytes, memory_ + offset);
    } else if (memory_ != nullptr) {
        std::memcpy(memory_ + offset, bytes.data(), bytes.size());
    } else {
        driver.gl.BufferSubData(GL_PIXEL_UNPACK_BUFFER, static_cast<GLintptr>(offset),
                                static_cast<GLsizeiptr>(bytes.size()), bytes.data());
    }
    return std::bit_cast<const void*>(offset);
}

void StagingRing::next_slot(Driver& driver) {
    driver.gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);  // In case this throws.
    fences_[slot_].emplace(driver);
    const std::size_t next = (slot_ + 1) % fences_.size();
    if (const std::optional<Fence>& fence = fences_[next]) fence->wait(driver);
    slot_ = next;
    used_ = 0;
}

}  // namespace fragpu::gl
