#include "icd/storage.hpp"

#include <algorithm>
#include <vector>

#include "core/array.hpp"
#include "core/copy.hpp"
#include "gl/transfer.hpp"
#include "support/rounding.hpp"

namespace fragpu::icd {
namespace {

/// The most that a fill or a copy holds on the host.
constexpr std::size_t piece_bytes = std::size_t{4} << 20U;

}  // namespace

detail::ArrayState& Storage::array(const GPU& gpu) {
    if (!words_) words_ = gpu.zeros<std::uint32_t>(Shape(divide_up(size_, sizeof(std::uint32_t))));
    return *detail::Access::array(words_).state();
}

void Storage::read(const GPU& gpu, std::size_t offset, std::span<std::byte> out) {
    const detail::ArrayState& state = array(gpu);
    gl::download(state.device->driver(), *state.data.texture, offset, out);
}

void Storage::write(const GPU& gpu, std::size_t offset, std::span<const std::byte> bytes) {
    detail::ArrayState& state = array(gpu);
    if (state.data.is_shared()) state.data = copy_of(*state.device, state.data);
    gl::upload(state.device->driver(), *state.data.texture, offset, bytes, size_);
}

void Storage::fill(const GPU& gpu, std::size_t offset, std::size_t size, std::span<const std::byte> pattern) {
    std::vector<std::byte> piece(std::min(size, piece_bytes));
    for (std::size_t at = 0; at < piece.size(); ++at) piece[at] = pattern[at & (pattern.size() - 1)];
    for (std::size_t done = 0; done < size; done += piece.size())
        write(gpu, offset + done, std::span(piece).first(std::min(piece.size(), size - done)));
}

void Storage::copy(const GPU& gpu, std::size_t offset, Storage& source, std::size_t source_offset,
                   std::size_t size) {
    if (size == size_ && size == source.size_ && source.words_) {
        words_ = source.words_.clone();
        return;
    }
    std::vector<std::byte> room(std::min(size, piece_bytes));
    for (std::size_t done = 0; done < size; done += room.size()) {
        const std::span piece = std::span(room).first(std::min(room.size(), size - done));
        source.read(gpu, source_offset + done, piece);
        write(gpu, offset + done, piece);
    }
}

}  // namespace fragpu::icd
