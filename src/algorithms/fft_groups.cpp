// The FFT in compute groups. A GPU stores a texture in small rectangles, and is quick only if neighbouring
// members fetch and store those whole. So the host chooses what a group and each of its members take.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "algorithms/fft_of_floats.hpp"

namespace fragpu::algorithms {
namespace {

constexpr std::size_t member_bits = bits_in(Step::group_size);
constexpr std::size_t most_texel_bits = 4;  ///< Of the texels that a member holds.

/// The butterflies that one group takes in a pass; see fft_groups.glsl.
class FftTile {
public:
    /// A row of the array's texture has `row` points.
    FftTile(const FftPass& pass, std::size_t row)
        : radix_bits_(pass.radix_bits),
          held_bits_(std::min(radix_bits_, most_texel_bits)),
          width_bits_(member_bits + held_bits_ + 1 - radix_bits_),
          row_(row) {
        // Some bit of a butterfly's number may lead to the next row of the result. If neighbouring
        // butterflies do not reach it, the tile takes up to four rows in place of its width, but keeps whole
        // texels.
        const std::size_t stride = pass.stride();
        if (!std::has_single_bit(stride) || (stride <= row && row < stride << radix_bits_)) return;
        const std::size_t row_bit = bits_in(row < stride ? row : row >> radix_bits_);
        if (row_bit < width_bits_) return;
        const std::size_t least_kept = pass.across() > 1 ? 2 : radix_bits_ == held_bits_ ? 1 : 0;
        row_bit_ = row_bit;
        rows_bits_ = std::min<std::size_t>(width_bits_ - std::min(width_bits_, least_kept), 2);
    }

    std::size_t held_bits() const { return held_bits_; }

    /// Two runs of bits in a butterfly's number change places: the lowest bit of each, and a mask as long.
    Bits swap() const {
        return {static_cast<std::uint32_t>(width_bits_ - rows_bits_), static_cast<std::uint32_t>(row_bit_),
                (1U << rows_bits_) - 1};
    }

    std::size_t groups(std::size_t points) const {
        const std::size_t span = std::size_t{1} << std::max(width_bits_, row_bit_ + rows_bits_);
        return round_up(points >> radix_bits_, span) >> width_bits_;
    }

    /// For each bit of a member's number, four bits that say which bit of its place in the tile that is. The
    /// low ones move least in a texture in which a butterfly's points are `apart`.
    Bits order(std::size_t apart) const {
        std::array<std::pair<std::uint64_t, std::uint32_t>, member_bits> moves{};
        for (std::uint32_t bit = 0; bit < member_bits; ++bit) {
            const std::uint64_t offset = offset_of(std::uint64_t{2} << bit, apart);
            const std::uint64_t across = offset % row_ / 2;
            // First 2 x 2 texels, then down to 2 x 8, which is how NVIDIA stores them.
            moves[bit] = {std::max(across < 2 ? across : 16 * across, 2 * (offset / row_)), bit};
        }
        std::ranges::sort(moves);
        Bits order{};
        for (std::size_t at = 0; at < member_bits; ++at) order[0] |= moves[at].second << 4 * at;
        return order;
    }

private:
    /// How far a place in the tile is from its first, in points of the array.
    std::uint64_t offset_of(std::uint64_t place, std::size_t apart) const {
        const std::uint64_t spacing = std::uint64_t{1} << (radix_bits_ - held_bits_);
        const std::uint64_t width = std::uint64_t{1} << width_bits_;
        const std::uint64_t point = apart == 1 ? place % spacing : place / width;
        std::uint64_t butterfly = apart == 1 ? place / spacing : place % width;
        if (const std::uint64_t rows = butterfly / (width >> rows_bits_); rows > 0)
            butterfly = rows << row_bit_;
        return ((butterfly - butterfly % apart) << radix_bits_) + butterfly % apart + point * apart;
    }

    std::size_t radix_bits_, held_bits_, width_bits_, row_;
    std::size_t row_bit_ = 0, rows_bits_ = 0;
};

}  // namespace

ArrayData fft_in_groups(Device& device, ArrayData x, const detail::Lines& lines, bool is_inverse) {
    // A tile has at least a texel's two butterflies, unless it is one row.
    constexpr std::size_t most = member_bits + most_texel_bits;
    const std::size_t bits = bits_in(lines.length);
    const std::size_t passes = lines.inner == 1 && bits == most + 1 ? 1 : divide_up(bits, most);

    FftPass pass{lines, is_inverse};
    for (std::size_t left = passes; left > 0; --left) {
        pass.radix_bits = (bits - pass.done_bits) / left;
        const FftTile tile(pass, 2 * x.texture->layout().width);
        Step step = pass.step(device, x, tile.held_bits());
        step.define("reads_rows", pass.across() == 1)
            .uniform("swap", tile.swap())
            .uniform("read_order", tile.order(pass.across()))
            .uniform("write_order", tile.order(pass.stride()));
        // A processor takes long to compile each use of shared memory.
        if (device.driver().capabilities.info.software) step.is_narrow();
        x = allocate(device, x.type, x.shape);
        step.output("result", x).files({"fft_groups.glsl"}).run_groups(tile.groups(x.shape.size()));
        pass.done_bits += pass.radix_bits;
    }
    return x;
}

}  // namespace fragpu::algorithms
