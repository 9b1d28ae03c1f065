#include "icd/storage.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

#include "clc/mirror.hpp"
#include "core/array.hpp"
#include "core/copy.hpp"
#include "core/storage_copy.hpp"
#include "gl/storage_transfer.hpp"
#include "gl/transfer.hpp"
#include "support/repeat_bytes.hpp"
#include "support/rounding.hpp"

namespace fragpu::icd {
namespace {

/// The most that a transfer holds on the host.
constexpr std::size_t piece_bytes = std::size_t{4} << 20U;

/// Whether the buffer's words are aligned on the host too. GL needs that, and Emscripten silently rounds a
/// pointer down.
bool words_are_aligned(std::size_t offset, const std::byte* host) {
    return (std::bit_cast<std::uintptr_t>(host) - offset) % sizeof(std::uint32_t) == 0;
}

/// Calls `move(bytes before, room)` for each piece of a range. All get the same room, in which their words
/// are aligned.
template <class Move>
void for_each_piece(std::size_t offset, std::size_t size, const Move& move) {
    const std::size_t skipped = offset % sizeof(std::uint32_t);
    std::vector<std::byte> room(skipped + std::min(size, piece_bytes));
    for (std::size_t done = 0; done < size; done += piece_bytes)
        move(done, std::span(room).subspan(skipped, std::min(piece_bytes, size - done)));
}

/// The whole texels of a range, and how many bytes lie before and after them.
struct WholeTexels {
    static constexpr std::size_t texel = 16;

    WholeTexels(std::size_t offset, std::size_t size)
        : head(std::min(round_up(offset, texel) - offset, size)),
          tail((size - head) % texel),
          first((offset + head) / texel),
          count((size - head) / texel) {}

    std::size_t head, tail, first, count;
};

/// As copy_of() does. A processor copies more quickly than it shades.
bool prefers_shaders(detail::Device& device) {
    return !device.driver().capabilities.info.software || device.engine() == Engine::compute;
}

/// Its texture, which no one else holds, has the bytes.
const detail::ArrayData& own_texture(detail::ArrayState& array) {
    clc::Mirror(array).bring_to_texture();
    if (array.data.is_shared()) array.data = copy_of(*array.device, array.data);
    return array.data;
}

}  // namespace

void Storage::reserve(const GPU& gpu) { array(gpu).device->driver().gl.Flush(); }

detail::ArrayState& Storage::array(const GPU& gpu) { return array_to_write(gpu, 0); }

/// Where compute shaders are the quick ones, a first launch gets the direct plan.
detail::ArrayState& Storage::array_to_write(const GPU& gpu, std::size_t bytes) {
    if (words_.state() != nullptr) return *words_.state();
    const std::shared_ptr<detail::Device>& device = detail::Access::device(gpu);
    const Shape shape(divide_up(size_, sizeof(std::uint32_t)));
    const bool is_in_storage = device->engine() == Engine::compute && clc::Mirror::can_hold(*device, size_);
    const detail::ArrayData data = is_in_storage
                                       ? clc::Mirror::in_storage(*device, ElementType::uint32, shape)
                                       : allocate(*device, ElementType::uint32, shape);
    if (bytes < size_) {
        is_in_storage ? fill_in_storage(*device, *data.texture->twin().buffer, 0,
                                        clc::Mirror::bound_bytes(size_), std::array<std::byte, 1>{})
                      : gl::clear(device->driver(), *data.texture);
    }
    words_ = make_array(device, data);
    return *words_.state();
}

void Storage::read(const GPU& gpu, std::size_t offset, std::span<std::byte> out) {
    // A buffer that a program only maps, for its memory on the host, takes none on the device.
    if (words_.state() == nullptr) return std::fill(out.begin(), out.end(), std::byte{0});
    detail::ArrayState& state = array(gpu);
    clc::Mirror mirror(state);
    if (mirror.home() == clc::Home::storage)
        return gl::download(state.device->driver(), *mirror.storage(), offset, out);
    if (words_are_aligned(offset, out.data()))
        return gl::download(state.device->driver(), *state.data.texture, offset, out);
    for_each_piece(offset, out.size(), [&](std::size_t done, std::span<std::byte> piece) {
        read(gpu, offset + done, piece);
        std::ranges::copy(piece, &out[done]);
    });
}

void Storage::write(const GPU& gpu, std::size_t offset, std::span<const std::byte> bytes) {
    detail::ArrayState& state = array_to_write(gpu, bytes.size());
    clc::Mirror mirror(state);
    if (mirror.home() == clc::Home::storage)
        return gl::upload(state.device->driver(), *mirror.storage_to_write(offset, bytes.size()), offset,
                          bytes);
    if (words_are_aligned(offset, bytes.data()))
        return gl::upload(state.device->driver(), *own_texture(state).texture, offset, bytes, size_);
    for_each_piece(offset, bytes.size(), [&](std::size_t done, std::span<std::byte> piece) {
        std::ranges::copy(bytes.subspan(done, piece.size()), piece.data());
        write(gpu, offset + done, piece);
    });
}

void Storage::fill(const GPU& gpu, std::size_t offset, std::size_t size, std::span<const std::byte> pattern) {
    constexpr std::size_t worth_a_shader = 64 * 1024;
    detail::ArrayState& state = array_to_write(gpu, size);
    detail::Device& device = *state.device;
    clc::Mirror mirror(state);
    if (mirror.home() == clc::Home::storage)
        return fill_in_storage(device, *mirror.storage_to_write(offset, size), offset, size, pattern);
    const auto is_zero = [](std::byte each) { return each == std::byte{0}; };
    if (size == size_ && std::ranges::all_of(pattern, is_zero))
        return gl::clear(device.driver(), *own_texture(state).texture);
    if (size < worth_a_shader || !prefers_shaders(device)) return fill_from_host(gpu, offset, size, pattern);

    const WholeTexels whole(offset, size);
    fill_from_host(gpu, offset, whole.head, pattern);
    fill_from_host(gpu, offset + size - whole.tail, whole.tail, pattern);
    std::vector<std::uint32_t> words(std::max(pattern.size(), WholeTexels::texel) / sizeof(std::uint32_t));
    repeat_into(std::as_writable_bytes(std::span(words)), pattern);
    const detail::ArrayData period =
        upload(device, {ElementType::uint32, words.data(), words.size()}, Shape(words.size()));
    repeat_in_run(device, period, own_texture(state), whole.first, whole.count);
}

void Storage::fill_from_host(const GPU& gpu, std::size_t offset, std::size_t size,
                             std::span<const std::byte> pattern) {
    for_each_piece(offset, size, [&](std::size_t done, std::span<std::byte> piece) {
        if (done == 0) repeat_into(piece, pattern);
        write(gpu, offset + done, piece);
    });
}

void Storage::copy(const GPU& gpu, std::size_t offset, Storage& source, std::size_t source_offset,
                   std::size_t size) {
    detail::ArrayState& from = source.array(gpu);
    detail::Device& device = *from.device;
    const clc::Home home = clc::Mirror(from).home();
    if (size == size_ && size == source.size_ && home == clc::Home::texture) {
        words_ = source.words_.clone();
        return;
    }
    detail::ArrayState& to = array_to_write(gpu, size);

    // The smaller of the two goes to where the other is.
    const clc::Home place = source.size_ >= size_ ? home : clc::Mirror(to).home();
    if (place == clc::Home::storage) {
        const std::shared_ptr<gl::StorageBuffer> target = clc::Mirror(to).storage_to_write(offset, size);
        return copy_in_storage(device, *clc::Mirror(from).storage(), source_offset, *target, offset, size);
    }
    const WholeTexels whole(offset, size);
    if (whole.count == 0 || !prefers_shaders(device))
        return copy_through_host(gpu, offset, source, source_offset, size);

    const std::size_t last = size - whole.tail;
    copy_through_host(gpu, offset, source, source_offset, whole.head);
    copy_through_host(gpu, offset + last, source, source_offset + last, whole.tail);
    clc::Mirror(from).bring_to_texture();
    if (&from != &to)
        return copy_bytes_to_run(device, from.data, source_offset + whole.head, own_texture(to), whole.first,
                                 whole.count);
    // A shader cannot read the texture that it writes.
    const detail::ArrayData between = allocate(device, ElementType::uint32, Shape(4 * whole.count));
    copy_bytes_to_run(device, from.data, source_offset + whole.head, between, 0, whole.count);
    copy_to_run(device, between, own_texture(to), whole.first);
}

void Storage::copy_through_host(const GPU& gpu, std::size_t offset, Storage& source,
                                std::size_t source_offset, std::size_t size) {
    for_each_piece(offset, size, [&](std::size_t done, std::span<std::byte> piece) {
        source.read(gpu, source_offset + done, piece);
        write(gpu, offset + done, piece);
    });
}

}  // namespace fragpu::icd
