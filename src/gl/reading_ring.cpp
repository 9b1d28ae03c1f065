#include "gl/reading_ring.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>

#include "gl/fence.hpp"
#include "support/fail.hpp"
#include "support/rounding.hpp"

namespace fragpu::gl {

ReadingRing::ReadingRing(Driver& driver) : buffer_(driver.create(Objects::Kind::buffer)) {
    const Functions& gl = driver.gl;
    constexpr auto bytes = static_cast<GLsizeiptr>(slots * slot_bytes);
    constexpr GLbitfield access = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    gl.BindBuffer(GL_COPY_WRITE_BUFFER, buffer_.name());
    gl.BufferStorage(GL_COPY_WRITE_BUFFER, bytes, nullptr, access | GL_CLIENT_STORAGE_BIT);
    memory_ = static_cast<const std::byte*>(gl.MapBufferRange(GL_COPY_WRITE_BUFFER, 0, bytes, access));
    driver.check_errors("allocating memory for downloads");
    if (memory_ == nullptr) fail(Errc::out_of_memory, "the driver has no memory for downloads");
}

void ReadingRing::read(Driver& driver, std::size_t offset, std::span<std::byte> bytes) {
    const Functions& gl = driver.gl;
    const std::size_t pieces = divide_up(bytes.size(), slot_bytes);
    const auto piece = [&](std::size_t at) {
        return bytes.subspan(at * slot_bytes, std::min(slot_bytes, bytes.size() - at * slot_bytes));
    };
    gl.BindBuffer(GL_COPY_WRITE_BUFFER, buffer_.name());
    std::array<std::optional<Fence>, slots> fences;
    for (std::size_t asked = 0, at = 0; at < pieces; ++at) {
        for (; asked < std::min(at + slots, pieces); ++asked) {
            gl.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER,
                                 static_cast<GLintptr>(offset + asked * slot_bytes),
                                 static_cast<GLintptr>(asked % slots * slot_bytes),
                                 static_cast<GLsizeiptr>(piece(asked).size()));
            if (pieces > 1) fences[asked % slots].emplace(driver);
        }
        const std::optional<Fence>& fence = fences[at % slots];
        fence ? fence->wait(driver) : finish(driver);

        // A long copy needs its target aligned, and a short one had better stay in the cache.
        constexpr std::size_t alignment = 16, worth_sharing = std::size_t{1} << 20U;
        const std::span<std::byte> to = piece(at);
        const std::span from(memory_ + at % slots * slot_bytes, to.size());
        const std::size_t head = to.size() < worth_sharing
                                     ? to.size()
                                     : alignment - std::bit_cast<std::uintptr_t>(to.data()) % alignment;
        std::memcpy(to.data(), from.data(), head);
        if (head < to.size()) copier_.copy(from.subspan(head), &to[head]);
    }
}

}  // namespace fragpu::gl
