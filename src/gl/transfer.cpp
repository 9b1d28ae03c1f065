#include "gl/transfer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "support/fail.hpp"

namespace fragpu::gl {
namespace {

using Texel = std::array<std::byte, 16>;

/// Drivers keep a copy of a call's data until the device has it, so this bounds a transfer's extra memory.
constexpr std::size_t max_staged_bytes = std::size_t{16} << 20U;

std::size_t rows_a_call(const Layout& layout) {
    return std::max<std::size_t>(max_staged_bytes / (layout.width * sizeof(Texel)), 1);
}

void write_block(const Functions& gl, const Texture& texture, const Block& block, const void* data) {
    const FormatNames names = names_of(texture.layout().format);
    if (texture.layout().layered()) {
        gl.TexSubImage3D(texture.target(), 0, block.x, block.y, block.layer, block.width, block.height, 1,
                         names.format, names.type, data);
    } else {
        gl.TexSubImage2D(texture.target(), 0, block.x, block.y, block.width, block.height, names.format,
                         names.type, data);
    }
}

void upload_through_ring(Driver& driver, const Texture& texture, std::size_t first, std::size_t count,
                         const std::byte* bytes) {
    const Layout& layout = texture.layout();
    const std::size_t texel = texel_bytes(layout.format);
    StagingRing& ring = driver.ring ? *driver.ring : driver.ring.emplace(driver);
    for_each_block(
        layout, first, first + count, StagingRing::slot_bytes / (layout.width * texel),
        [&](const Block& block) {
            write_block(driver.gl, texture, block,
                        ring.stage(driver, {bytes + (block.first - first) * texel, block.texels() * texel}));
        });
    driver.gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

void upload_texels(Driver& driver, const Texture& texture, std::size_t first, std::size_t count,
                   const std::byte* bytes) {
    constexpr std::size_t worth_staging = 64 * 1024;
    const Layout& layout = texture.layout();
    texture.bind_for_upload(driver.gl);
    driver.barriers().note_other_use();
    if (driver.capabilities.workarounds.has(Workaround::staging_ring) && layout.bytes() > worth_staging) {
        return upload_through_ring(driver, texture, first, count, bytes);
    }
    for_each_block(layout, first, first + count, rows_a_call(layout), [&](const Block& block) {
        write_block(driver.gl, texture, block, bytes + (block.first - first) * texel_bytes(layout.format));
        driver.backlog.add(driver, block.texels() * texel_bytes(layout.format));
    });
}

void bind_for_reading(Driver& driver, const Texture& texture, int layer) {
    driver.barriers().note_other_use();
    if (driver.capabilities.workarounds.has(Workaround::finish_before_reads)) driver.gl.Finish();
    texture.bind_framebuffer(driver.gl, GL_READ_FRAMEBUFFER, layer);
}

void read_block(Driver& driver, const Texture& texture, const Block& block, GLenum type, void* out) {
    bind_for_reading(driver, texture, block.layer);
    driver.gl.ReadPixels(block.x, block.y, block.width, block.height,
                         names_of(texture.layout().format).format, type, out);
}

template <class Small>
void narrow_into(std::span<const std::uint32_t> channels, std::byte* out) {
    for (std::size_t at = 0; at < channels.size(); ++at) {
        const auto channel = static_cast<Small>(channels[at]);
        std::memcpy(out + at * sizeof channel, &channel, sizeof channel);
    }
}

void download_texels(Driver& driver, const Texture& texture, std::size_t first, std::size_t count,
                     std::byte* bytes) {
    const Layout& layout = texture.layout();
    std::vector<std::uint32_t> wide;
    for_each_block(layout, first, first + count, rows_a_call(layout), [&](const Block& block) {
        std::byte* out = bytes + (block.first - first) * texel_bytes(layout.format);
        if (reads_directly(driver, layout.format)) {
            return read_block(driver, texture, block, names_of(layout.format).type, out);
        }
        wide.resize(block.texels() * 4);
        read_block(driver, texture, block, GL_UNSIGNED_INT, wide.data());
        layout.format == TexelFormat::rgba8ui ? narrow_into<std::uint8_t>(wide, out)
                                              : narrow_into<std::uint16_t>(wide, out);
    });
}

/// Returns whether the driver still had the bytes.
bool copy_from_pack_buffer(const Functions& gl, std::span<std::byte> bytes) {
    const auto size = static_cast<GLsizeiptr>(bytes.size());
    if (gl.MapBufferRange == nullptr) {  // WebGL.
        gl.GetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, size, bytes.data());
        return true;
    }
    const void* mapped = gl.MapBufferRange(GL_PIXEL_PACK_BUFFER, 0, size, GL_MAP_READ_BIT);
    if (mapped != nullptr) std::memcpy(bytes.data(), mapped, bytes.size());
    return mapped != nullptr && gl.UnmapBuffer(GL_PIXEL_PACK_BUFFER) == GL_TRUE;
}

/// Splits a range of bytes into runs of whole texels, and parts of single texels at its ends.
/// Each callback is told how many bytes came before.
template <class Whole, class Part>
void for_each_piece(std::size_t texel_size, std::size_t offset, std::size_t size, Whole whole, Part part) {
    for (std::size_t done = 0; done < size;) {
        const std::size_t texel = (offset + done) / texel_size;
        const std::size_t skipped = (offset + done) % texel_size;
        if (const std::size_t texels = (size - done) / texel_size; skipped == 0 && texels > 0) {
            whole(done, texel, texels);
            done += texels * texel_size;
        } else {
            const std::size_t length = std::min(texel_size - skipped, size - done);
            part(done, texel, skipped, length);
            done += length;
        }
    }
}

}  // namespace

bool reads_directly(const Driver& driver, TexelFormat format) {
    return texel_bytes(format) == sizeof(Texel) || driver.capabilities.reads_small_integers;
}

void upload(Driver& driver, const Texture& texture, std::size_t offset, std::span<const std::byte> bytes,
            std::size_t array_bytes) {
    const auto whole = [&](std::size_t done, std::size_t first, std::size_t count) {
        upload_texels(driver, texture, first, count, bytes.data() + done);
    };
    const auto part = [&](std::size_t done, std::size_t index, std::size_t skipped, std::size_t length) {
        alignas(Texel::size_type) Texel texel{};
        if (skipped > 0 || offset + done + length < array_bytes)
            download_texels(driver, texture, index, 1, texel.data());
        std::memcpy(texel.data() + skipped, bytes.data() + done, length);
        upload_texels(driver, texture, index, 1, texel.data());
    };
    for_each_piece(texel_bytes(texture.layout().format), offset, bytes.size(), whole, part);
    driver.check_queued("writing an array");
}

void download(Driver& driver, const Texture& texture, std::size_t offset, std::span<std::byte> bytes) {
    const auto whole = [&](std::size_t done, std::size_t first, std::size_t count) {
        download_texels(driver, texture, first, count, bytes.data() + done);
    };
    const auto part = [&](std::size_t done, std::size_t index, std::size_t skipped, std::size_t length) {
        alignas(Texel::size_type) Texel texel{};
        download_texels(driver, texture, index, 1, texel.data());
        std::memcpy(bytes.data() + done, texel.data() + skipped, length);
    };
    for_each_piece(texel_bytes(texture.layout().format), offset, bytes.size(), whole, part);
    driver.check_results("reading an array");
}

void download_to_buffer(Driver& driver, const Texture& texture, std::size_t first, std::size_t count,
                        GLuint buffer, std::size_t offset) {
    const Layout& layout = texture.layout();
    driver.gl.BindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    for_each_block(layout, first, first + count, layout.height, [&](const Block& block) {
        // With a buffer bound, GL takes an offset in place of the pointer.
        void* const place = std::bit_cast<void*>(offset + (block.first - first) * texel_bytes(layout.format));
        read_block(driver, texture, block, names_of(layout.format).type, place);
    });
    driver.gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    driver.check_without_blocking("reading an array");
}

void upload_from_buffer(Driver& driver, GLuint buffer, const Texture& texture, std::size_t first,
                        std::size_t count) {
    const Layout& layout = texture.layout();
    texture.bind_for_upload(driver.gl);
    driver.barriers().note_other_use();
    driver.gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    for_each_block(layout, first, first + count, layout.height, [&](const Block& block) {
        write_block(driver.gl, texture, block,
                    std::bit_cast<const void*>(block.first * texel_bytes(layout.format)));
    });
    driver.gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    driver.check_queued("writing an array");
}

void read_buffer(Driver& driver, const Handle& buffer, std::span<std::byte> bytes) {
    const Functions& gl = driver.gl;
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, buffer.name());
    const bool intact = copy_from_pack_buffer(gl, bytes);
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    driver.check_results("reading an array");
    if (!intact) fail(Errc::out_of_memory, "the driver lost the values of an asynchronous read");
}

void copy(Driver& driver, const Texture& from, const Texture& to, std::size_t texels) {
    const Functions& gl = driver.gl;
    const Layout& layout = to.layout();
    for_each_block(layout, 0, whole_rows(layout, texels), layout.height, [&](const Block& block) {
        bind_for_reading(driver, from, block.layer);
        to.bind_framebuffer(gl, GL_DRAW_FRAMEBUFFER, block.layer);
        gl.BlitFramebuffer(0, 0, block.width, block.height, 0, 0, block.width, block.height,
                           GL_COLOR_BUFFER_BIT, GL_NEAREST);
    });
    driver.check_queued("copying an array");
}

void clear(Driver& driver, const Texture& texture) {
    const Functions& gl = driver.gl;
    driver.barriers().note_other_use();
    for (std::size_t layer = 0; layer < texture.layout().layers; ++layer) {
        texture.bind_framebuffer(gl, GL_DRAW_FRAMEBUFFER, static_cast<int>(layer));
        switch (texture.layout().format) {
            case TexelFormat::rgba32f: gl.ClearBufferfv(GL_COLOR, 0, std::array<GLfloat, 4>{}.data()); break;
            case TexelFormat::rgba32i: gl.ClearBufferiv(GL_COLOR, 0, std::array<GLint, 4>{}.data()); break;
            default: gl.ClearBufferuiv(GL_COLOR, 0, std::array<GLuint, 4>{}.data());
        }
    }
    if (driver.capabilities.workarounds.has(Workaround::flushed_clears)) gl.Flush();
    driver.check_queued("clearing an array");
}

}  // namespace fragpu::gl
