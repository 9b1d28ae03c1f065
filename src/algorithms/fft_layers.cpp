// The FFT without groups. Fetches and stores take most of its time, so it makes few passes, and each fetches
// a texel once.
#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <utility>

#include "algorithms/fft_of_floats.hpp"
#include "support/text.hpp"

namespace fragpu::algorithms {
namespace {

using detail::Lines;

constexpr std::size_t block_side = 4;  ///< llvmpipe shades blocks of 4 x 4 fragments.

/// A fragment holds as many texels as one launch can write.
std::size_t most_held_bits(Device& device) {
    return bits_in(std::bit_floor(std::min<std::size_t>(device.max_targets(device.engine()), 8)));
}

/// The four fragments of a quad may share a butterfly.
std::size_t most_quad_bits(Device& device) {
    const bool shares = device.driver().capabilities.workarounds.has(gl::Workaround::quad_butterflies);
    return shares && device.engine() == Engine::fragment ? 2 : 0;
}

bool has_narrow_layers(Device& device) {
    return device.driver().capabilities.workarounds.has(gl::Workaround::narrow_layers) &&
           device.engine() == Engine::fragment;
}

/// For fragments that each write so many `layers`. Those that one set of layers cannot hold go on in another.
gl::Layout layout_of(Device& device, std::size_t fragments, std::size_t layers) {
    const gl::Capabilities& capabilities = device.driver().capabilities;
    const std::size_t side = capabilities.info.max_texture_size;
    const std::size_t capacity = std::bit_ceil(fragments);
    std::size_t width = std::size_t{1} << divide_up(bits_in(capacity), 2);
    if (has_narrow_layers(device)) {
        const std::size_t most_rows = side * std::bit_floor(capabilities.max_layers / layers);
        width = std::clamp(capacity / most_rows, std::min(width, block_side), width);
    }
    const std::size_t height = std::min(capacity / width, side);
    return {TexelFormat::rgba32f, width, height, divide_up(fragments, width * height) * layers};
}

/// The order in which a pass takes its butterflies, and leaves them in the layers: two bits of a butterfly's
/// number move down, and those that they pass move up.
struct Order {
    std::size_t from = 0, to = 0;

    /// Butterflies only change places within runs of so many.
    std::size_t span() const { return from > to ? std::size_t{4} << from : 1; }

    /// As fft_layers.glsl takes it.
    Bits bits() const {
        if (from <= to) return {};
        return {(1U << from) - (1U << to), 3U << from, static_cast<std::uint32_t>(from - to)};
    }
};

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

        // The pass that makes a plain array takes a bit if that saves a pass. In a short row it must: one
        // pass cannot join the two points of a texel.
        const bool is_short_row = lines.inner == 1 && passes == 1;
        const std::size_t last_bits = bits > passes * most || is_short_row ? 1 : 0;
        const bool ends_plain = last_bits > 0 || must_be_plain;

        FftPass pass{lines, is_inverse};
        for (std::size_t left = passes; left > 0; --left) {
            pass.radix_bits = (bits - last_bits - pass.done_bits) / left;
            const Order order = left == 1 && ends_plain ? order_for_plain_array(pass) : order_for_reading();
            into_layers(pass, std::min(pass.radix_bits, most_held), is_narrow_ ? order : Order());
            pass.done_bits += pass.radix_bits;
        }
        pass.radix_bits = last_bits;
        if (ends_plain) into_plain_array(pass);
    }

    const ArrayData& array() const { return x_; }

private:
    /// What the pass before did. All is 0 if the array is plain.
    struct Earlier {
        std::size_t held_bits = 0, radix_bits = 0, stride = 0;
        Order order{};
    };

    /// Four butterflies in turn read the four results that a quad of the pass before left side by side.
    Order order_for_reading() const {
        const std::size_t run = earlier_.stride / 2;
        if (earlier_.radix_bits < earlier_.held_bits + 2 || !std::has_single_bit(run)) return {};
        return {.from = bits_in(run)};
    }

    /// The butterflies whose results make a block of the plain array's texture come in turn, so that the last
    /// pass reads straight on. There is no such order if the rows of a block come from one butterfly.
    Order order_for_plain_array(const FftPass& pass) const {
        const std::size_t row = device_.pool().layout_of(TexelFormat::rgba32f, shape_.size() / 2).width;
        const std::size_t run = pass.stride() / 2;
        if (!std::has_single_bit(pass.stride())) return {};
        if (run >= block_side * row) return {bits_in(row), bits_in(block_side)};
        if (pass.stride() << pass.radix_bits > 2 * row) return {};
        return {bits_in(row) - std::min(bits_in(row), pass.radix_bits), bits_in(block_side)};
    }

    static void give(Step& step, std::string name, const Bits& bits, bool is_constant) {
        if (is_constant) {
            step.define(name, concat("uvec4(", bits[0], ", ", bits[1], ", ", bits[2], ", ", bits[3], ')'));
        } else {
            step.uniform(std::move(name), bits);
        }
    }

    /// If it `is_tailored`, the shader serves only this size of array.
    Step step_of(const FftPass& pass, std::size_t held_bits, bool is_tailored = false) const {
        const gl::Layout& layout = x_.texture->layout();
        Step step = pass.step(device_, x_, held_bits);
        step.define("earlier_held_bits", static_cast<int>(earlier_.held_bits))
            .define("earlier_radix_bits", static_cast<int>(earlier_.radix_bits))
            .define("earlier_started_rows", earlier_.stride == 1)
            .define("earlier_has_sets", layout.layers > std::size_t{1} << earlier_.held_bits)
            .divisor("earlier_run", earlier_.stride / 2);
        const auto exponent = [](std::size_t size) { return static_cast<std::uint32_t>(bits_in(size)); };
        give(step, "earlier_bits",
             {exponent(layout.width), exponent(layout.height), exponent(earlier_.stride / 2)}, is_tailored);
        give(step, "earlier_order", earlier_.order.bits(), is_tailored || !is_narrow_);
        step.files({"fft_layers.glsl"});
        return step;
    }

    void into_layers(const FftPass& pass, std::size_t held_bits, const Order& order) {
        const std::size_t layers = std::size_t{1} << held_bits;
        const std::size_t butterflies = round_up(shape_.size() / 2 >> pass.radix_bits, order.span());
        const std::size_t fragments = butterflies << (pass.radix_bits - held_bits);
        const gl::Layout layout = layout_of(device_, fragments, layers);
        const auto texture = device_.pool().texture(layout);
        const std::size_t texels = layout.layer_texels() * layout.layers;
        const std::size_t in_whole_quads = std::min(round_up(fragments, 2 * layout.width), texels / layers);

        Step step = step_of(pass, held_bits);
        give(step, "order", order.bits(), !is_narrow_);
        for (std::size_t layer = 0; layer < layers; ++layer)
            step.output(concat("layer", layer), {x_.type, 2 * in_whole_quads, texture});
        step.files({"fft_fragments.glsl"}).run();
        x_ = {x_.type, 2 * texels, texture};
        earlier_ = {held_bits, pass.radix_bits, pass.stride(), order};
    }

    void into_plain_array(const FftPass& pass) {
        // This shader is quick to compile, and on a processor half of its work is to find a texel.
        constexpr std::size_t least_tailored = 1U << 19U;
        const bool is_tailored = is_narrow_ && shape_.size() >= least_tailored;
        x_ = step_of(pass, pass.radix_bits, is_tailored).files({"fft_last.glsl"}).make(x_.type, shape_);
        earlier_ = {};
    }

    Device& device_;
    bool is_narrow_ = has_narrow_layers(device_);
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
