#include "icd/storage.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "core/array.hpp"
#include "core/copy.hpp"
#include "gl/transfer.hpp"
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

}  // namespace

detail::ArrayState& Storage::array(const GPU& gpu) {
    if (!words_) words_ = gpu.zeros<std::uint32_t>(Shape(divide_up(size_, sizeof(std::uint32_t))));
    return *detail::Access::array(words_).state();
}

void Storage::read(const GPU& gpu, std::size_t offset, std::span<std::byte> out) {
    if (!words_are_aligned(offset, out.data())) {
        return for_each_piece(offset, out.size(), [&](std::size_t done, std::span<std::byte> piece) {
            read(gpu, offset + done, piece);
            std::ranges::copy(piece, &out[done]);
        });
    }
    const detail::ArrayState& state = array(gpu);
    gl::download(state.device->driver(), *state.data.texture, offset, out);
}

void Storage::write(const GPU& gpu, std::size_t offset, std::span<const std::byte> bytes) {
    if (!words_are_aligned(offset, bytes.data())) {
        return for_each_piece(offset, bytes.size(), [&](std::size_t done, std::span<std::byte> piece) {
            std::ranges::copy(bytes.subspan(done, piece.size()), piece.data());
            write(gpu, offset + done, piece);
        });
    }
    detail::ArrayState& state = array(gpu);
    if (state.data.is_shared()) state.data = copy_of(*state.device, state.data);
    gl::upload(state.device->driver(), *state.data.texture, offset, bytes, size_);
}

void Storage::fill(const GPU& gpu, std::size_t offset, std::size_t size, std::span<const std::byte> pattern) {
    for_each_piece(offset, size, [&](std::size_t done, std::span<std::byte> piece) {
        if (done == 0) {
            for (std::size_t at = 0; at < piece.size(); ++at) piece[at] = pattern[at & (pattern.size() - 1)];
        }
        write(gpu, offset + done, piece);
    });
}

void Storage::copy(const GPU& gpu, std::size_t offset, Storage& source, std::size_t source_offset,
                   std::size_t size) {
    if (size == size_ && size == source.size_ && source.words_) {
        words_ = source.words_.clone();
        return;
    }
    for_each_piece(offset, size, [&](std::size_t done, std::span<std::byte> piece) {
        source.read(gpu, source_offset + done, piece);
        write(gpu, offset + done, piece);
    });
}

}  // namespace fragpu::icd
