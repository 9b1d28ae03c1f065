#include "gl/staging_ring.hpp"

#include <bit>

#include "gl/driver.hpp"
#include "support/rounding.hpp"

namespace fragpu::gl {

StagingRing::StagingRing(Driver& driver) : buffer_(driver.create(Objects::Kind::buffer)) {
    const Functions& gl = driver.gl;
    const auto bytes = static_cast<GLsizeiptr>(slot_bytes * fences_.size());
    constexpr GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_.name());
    if (driver.capabilities.persistent_mapping) {
        gl.BufferStorage(GL_PIXEL_UNPACK_BUFFER, bytes, nullptr, access | GL_CLIENT_STORAGE_BIT);
        memory_ = static_cast<std::byte*>(gl.MapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, bytes, access));
    } else {
        gl.BufferData(GL_PIXEL_UNPACK_BUFFER, bytes, nullptr, GL_STREAM_DRAW);
    }
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    driver.check_errors("allocating memory for uploads");
}

const void* StagingRing::stage(Driver& driver, std::span<const std::byte> bytes) {
    constexpr std::size_t alignment = 256;
    if (used_ + bytes.size() > slot_bytes) next_slot(driver);
    const std::size_t offset = slot_ * slot_bytes + used_;
    used_ += round_up(bytes.size(), alignment);
    driver.gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_.name());
    if (memory_ != nullptr) {
        copier_.copy(bytes, memory_ + offset);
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
