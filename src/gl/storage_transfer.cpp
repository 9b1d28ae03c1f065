#include "gl/storage_transfer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <vector>

#include "gl/reading_ring.hpp"
#include "support/fail.hpp"
#include "support/repeat_bytes.hpp"

namespace fragpu::gl {
namespace {

void copy_between(const Functions& gl, GLenum from, std::size_t from_offset, std::size_t to_offset,
                  std::size_t size) {
    gl.CopyBufferSubData(from, GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(from_offset),
                         static_cast<GLintptr>(to_offset), static_cast<GLsizeiptr>(size));
}

}  // namespace

void upload(Driver& driver, const StorageBuffer& buffer, std::size_t offset,
            std::span<const std::byte> bytes) {
    constexpr std::size_t worth_staging = 16 * 1024;
    const Functions& gl = driver.gl;
    const bool stages =
        driver.capabilities.workarounds.has(Workaround::staging_ring) && bytes.size() > worth_staging;
    if (stages && !driver.ring) driver.ring.emplace(driver);
    buffer.bind_for_transfer(driver, GL_COPY_WRITE_BUFFER);
    for (std::size_t done = 0; done < bytes.size(); done += StagingRing::slot_bytes) {
        const auto piece = bytes.subspan(done, std::min(StagingRing::slot_bytes, bytes.size() - done));
        if (stages) {
            copy_between(gl, GL_PIXEL_UNPACK_BUFFER,
                         std::bit_cast<std::size_t>(driver.ring->stage(driver, piece)), offset + done,
                         piece.size());
            gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        } else {
            gl.BufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset + done),
                             static_cast<GLsizeiptr>(piece.size()), piece.data());
            driver.backlog.add(driver, piece.size());
        }
    }
    driver.check_queued("writing an array");
}

void download(Driver& driver, const StorageBuffer& buffer, std::size_t offset, std::span<std::byte> bytes) {
    if (bytes.empty()) return;
    const Functions& gl = driver.gl;
    bool is_intact = true;
    buffer.bind_for_transfer(driver, GL_COPY_READ_BUFFER);
    if (driver.capabilities.persistent_mapping && !driver.capabilities.info.software) {
        std::shared_ptr<ReadingRing>& ring = driver.storage().ring;
        if (!ring) ring = std::make_shared<ReadingRing>(driver);
        ring->read(driver, offset, bytes);
    } else {
        const void* mapped = gl.MapBufferRange(GL_COPY_READ_BUFFER, static_cast<GLintptr>(offset),
                                               static_cast<GLsizeiptr>(bytes.size()), GL_MAP_READ_BIT);
        if (mapped != nullptr) std::memcpy(bytes.data(), mapped, bytes.size());
        is_intact = mapped != nullptr && gl.UnmapBuffer(GL_COPY_READ_BUFFER) == GL_TRUE;
    }
    driver.check_results("reading an array");
    if (!is_intact) fail(Errc::out_of_memory, "the driver lost the values of an array while they were read");
}

void copy(Driver& driver, const StorageBuffer& from, std::size_t from_offset, const StorageBuffer& to,
          std::size_t to_offset, std::size_t size) {
    from.bind_for_transfer(driver, GL_COPY_READ_BUFFER);
    to.bind_for_transfer(driver, GL_COPY_WRITE_BUFFER);
    copy_between(driver.gl, GL_COPY_READ_BUFFER, from_offset, to_offset, size);
    driver.check_queued("copying an array");
}

void fill(Driver& driver, const StorageBuffer& buffer, std::size_t offset, std::size_t size,
          std::span<const std::byte> pattern) {
    // Each copy doubles what is there. glClearBufferSubData is slower on NVIDIA, where a small upload that
    // followed it was lost. Test: Buffers.AWriteToPartOfANewBufferIsKept.
    constexpr std::size_t most_from_host = 16 * 1024;
    std::vector<std::byte> start(std::min(size, most_from_host));
    repeat_into(start, pattern);
    upload(driver, buffer, offset, start);
    for (std::size_t done = start.size(); done < size; done *= 2)
        copy(driver, buffer, offset, buffer, offset + done, std::min(done, size - done));
}

void clear(Driver& driver, const StorageBuffer& buffer, std::size_t offset, std::size_t size) {
    fill(driver, buffer, offset, size, std::array<std::byte, 1>{});
}

}  // namespace fragpu::gl
