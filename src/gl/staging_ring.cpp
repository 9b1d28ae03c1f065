#include "gl/staging_ring.hpp"

#include <bit>
#include <cstring>

#include "gl/driver.hpp"
#include "support/fail.hpp"

namespace fragpu::gl {

StagingRing::StagingRing(Driver& driver) : buffer_(driver.create(Objects::Kind::buffer)) {
    const Functions& gl = driver.gl;
    const auto bytes = static_cast<GLsizeiptr>(slot_bytes * fences_.size());
    constexpr GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_.name());
    const auto allocate = gl.BufferStorage != nullptr ? gl.BufferStorage : gl.BufferStorageEXT;
    allocate(GL_PIXEL_UNPACK_BUFFER, bytes, nullptr, access | GL_CLIENT_STORAGE_BIT);
    memory_ = static_cast<std::byte*>(gl.MapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, bytes, access));
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    driver.check_errors("allocating memory for uploads");
    if (memory_ == nullptr) fail(Errc::out_of_memory, "the driver could not map memory for uploads");
}

const void* StagingRing::stage(Driver& driver, std::span<const std::byte> bytes) {
    if (const std::optional<Fence>& fence = fences_[slot_]) fence->wait(driver);
    std::memcpy(memory_ + slot_ * slot_bytes, bytes.data(), bytes.size());
    driver.gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_.name());
    return std::bit_cast<const void*>(slot_ * slot_bytes);
}

void StagingRing::submit(Driver& driver) {
    driver.gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    fences_[slot_].emplace(driver);
    slot_ = (slot_ + 1) % fences_.size();
}

}  // namespace fragpu::gl
