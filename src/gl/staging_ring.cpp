#include "gl/staging_ring.hpp"

#include <bit>
#include <cstring>

#include "gl/driver.hpp"

namespace fragpu::gl {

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

const void* StagingRing::stage(Driver& driver, std::span<const std::byte> bytes) {
    if (const std::optional<Fence>& fence = fences_[slot_]) fence->wait(driver);
    const std::size_t offset = slot_ * slot_bytes;
    driver.gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_.name());
    if (memory_ != nullptr) {
        std::memcpy(memory_ + offset, bytes.data(), bytes.size());
    } else {
        driver.gl.BufferSubData(GL_PIXEL_UNPACK_BUFFER, static_cast<GLintptr>(offset),
                                static_cast<GLsizeiptr>(bytes.size()), bytes.data());
    }
    return std::bit_cast<const void*>(offset);
}

void StagingRing::submit(Driver& driver) {
    driver.gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    fences_[slot_].emplace(driver);
    slot_ = (slot_ + 1) % fences_.size();
}

}  // namespace fragpu::gl
