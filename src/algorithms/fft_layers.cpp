// The FFT without groups. Fetches and stores take most of its time, so it makes few passes, and each fetches
// a texel once.
#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "algorithms/fft_of_floats.hpp"
#include "support/text.hpp"

namespace fragpu::algorithms {
namespace {

using detail::Lines;

/// A fragment holds as many texels as one launch can write.
std::size_t most_held_bits(Device& device) {
    return bits_in(std::bit_floor(std::min<std::size_t>(device.max_targets(device.engine()), 8)));
}

/// The four fragments of a quad may share a butterfly.
std::size_t most_quad_bits(Device& device) {
    const bool shares = device.driver().capabilities.workarounds.has(gl::Workaround::quad_butterflies);
    return shares && device.engine() == Engine::fragment ? 2 : 0;
}

/// An array on its way through the passes. It is plain, or else in layers as fft_layers.glsl describes.
class LayeredTransform {
public:
    LayeredTransform(Device& device, ArrayData x) : device_(device), shape_(x.shape), x_(std::move(x)) {}

    /// Only if `must_be_plain` is the array sure to be plain afterwards.
    void along(const Lines& lines, bool is_inverse, bool must_be_plain) {
        const std::size_t bits = bits_in(lines.length);
        const std::size_t most_held = most_held_bits(device_);
        const std::size_t most = most_held + most_quad_bits(device_);
        const std::size_t passes = divide_up(bits - 1, most);

        // The pass that makes a plain array takes a bit if that saves a pass. In a short row it must: a
        // fragment reads one layer, and the first pass leaves a row's neighbouring points in two.
        const bool is_short_row = lines.inner == 1 && bits <= std::max(most, 2 * most_held);
        const std::size_t last_bits = bits > passes * most || is_short_row ? 1 : 0;

        FftPass pass{lines, is_inverse};
        for (std::size_t left = passes; left > 0; --left) {
            pass.radix_bits = (bits - last_bits - pass.done_bits) / left;
            into_layers(pass, std::min(pass.radix_bits, most_held));
            pass.done_bits += pass.radix_bits;
        }
        pass.radix_bits = last_bits;
        if (last_bits > 0 || must_be_plain) into_plain_array(pass);
    }

    const ArrayData& array() const { return x_; }

private:
    /// What the pass before did. All is 0 if the array is plain.
    struct Earlier {
        std::size_t held_bits = 0, radix_bits = 0, stride = 0;
    };

    Step step_of(const FftPass& pass, std::size_t held_bits) const {
        Step step = pass.step(device_, x_, held_bits);
        step.define("earlier_held_bits", static_cast<int>(earlier_.held_bits))
            .define("earlier_radix_bits", static_cast<int>(earlier_.radix_bits))
            .define("earlier_started_rows", earlier_.stride == 1);
        step.divisor("earlier_run", earlier_.stride / 2).files({"fft_layers.glsl"});
        return step;
    }

    void into_layers(const FftPass& pass, std::size_t held_bits) {
        const std::size_t layers = std::size_t{1} << held_bits;
        const std::size_t fragments = shape_.size() / 2 / layers;
        const std::size_t capacity = std::bit_ceil(fragments);
        const std::size_t width = std::size_t{1} << divide_up(bits_in(capacity), 2);
        const auto texture = device_.pool().texture({TexelFormat::rgba32f, width, capacity / width, layers});
        const std::size_t in_whole_quads = std::min(round_up(fragments, 2 * width), capacity);

        Step step = step_of(pass, held_bits);
        for (std::size_t layer = 0; layer < layers; ++layer)
            step.output(concat("layer", layer), {x_.type, 2 * in_whole_quads, texture});
        step.files({"fft_fragments.glsl"}).run();
        x_ = {x_.type, 2 * capacity * layers, texture};
        earlier_ = {held_bits, pass.radix_bits, pass.stride()};
    }

    void into_plain_array(const FftPass& pass) {
        x_ = step_of(pass, pass.radix_bits).files({"fft_last.glsl"}).make(x_.type, shape_);
        earlier_ = {};
    }

    Device& device_;
    Shape shape_;
    ArrayData x_;
    Earlier earlier_;
};

}  // namespace

bool fits_fft_in_layers(Device& device, const Lines& lines) {
    // A layer has up to a quarter as many texels as there are points, rounded up to a power of two.
    const std::uint64_t side = std::bit_floor(device.driver().capabilities.info.max_texture_size);
    const std::uint64_t size =
        std::uint64_t{lines.outer} * lines.length * (lines.inner == 1 ? 1 : round_up(lines.inner, 2));
    return lines.length >= 4 && most_held_bits(device) > 0 &&
           size <= std::min<std::uint64_t>(4 * side * side, 1U << 28U);
}

ArrayData fft_in_layers(Device& device, ArrayData x, std::span<const Lines> axes, bool is_inverse) {
    LayeredTransform transform(device, std::move(x));
    for (std::size_t at = axes.size(); at-- > 0;) transform.along(axes[at], is_inverse, at == 0);
    return transform.array();
}

}  // namespace fragpu::algorithms
