#include "algorithms/fft_of_floats.hpp"

#include <algorithm>
#include <bit>

#include "algorithms/phases.hpp"
#include "array/node.hpp"
#include "support/text.hpp"

namespace fragpu::algorithms {
namespace {

using detail::Lines;

constexpr ElementType points = ElementType::complex64;

std::size_t bits_in(std::size_t length) { return static_cast<std::size_t>(std::countr_zero(length)); }

Step fft_step(Device& device, const ArrayData& x, const Lines& lines, bool is_inverse, bool is_last) {
    const double scale = is_inverse && is_last ? 1 / static_cast<double>(lines.length) : 1;
    Step step(device);
    step.input("x", x).divisor("inner", lines.inner).uniform("direction", is_inverse ? SIZE_MAX : 1);
    step.uniform("scale", detail::Term(scale, ElementType::float32).node().number).files({"complex.glsl"});
    return step;
}

/// A row of up to 4096 takes one pass. Anything else is read in strips of at least 8 sequences.
ArrayData by_groups(Device& device, ArrayData x, const Lines& lines, bool is_inverse) {
    constexpr std::size_t group_bits = 12;
    const std::size_t bits = bits_in(lines.length);
    const ArrayData roots = roots_of_unity(device, points, lines.length);
    std::size_t done = 0;
    for (std::size_t left = lines.inner == 1 && bits <= group_bits ? 1 : divide_up(bits, 9); left > 0;
         --left) {
        const std::size_t radix_bits = (bits - done) / left;
        const std::size_t across = (lines.length >> radix_bits) * lines.inner;
        const std::size_t stride = lines.inner << done;
        Step step = fft_step(device, x, lines, is_inverse, left == 1);
        step.define("radix_bits", static_cast<int>(radix_bits))
            .define("is_first_pass", done == 0)
            .define("reads_along", across == 1)
            .define("writes_along", stride == 1);
        step.input("roots", roots)
            .uniform("n", lines.length)
            .divisor("across", across)
            .divisor("stride", stride)
            .uniform("root_step", across / stride);
        x = allocate(device, points, x.shape);
        step.output("result", x)
            .files({"fft_groups.glsl"})
            .run_groups(divide_up(x.shape.size(), std::size_t{1} << group_bits));
        done += radix_bits;
    }
    return x;
}

/// Element m + k is exp(-2 pi i k / 2 m), for each power of two m and each k below it.
ArrayData roots_by_octaves(Device& device, std::size_t length) {
    return device.tables().get(concat("octaves ", length), [&] {
        return phases(device, points, length, [](std::size_t at) {
            return at == 0 ? 0 : centred(at - std::bit_floor(at), 2 * std::bit_floor(at));
        });
    });
}

/// One layer for each result of a butterfly. As an array it has all the texels of each.
ArrayData allocate_layers(Device& device, std::size_t texels, std::size_t layers) {
    const std::size_t capacity = std::bit_ceil(texels);
    const std::size_t width = std::size_t{1} << divide_up(bits_in(capacity), 2);
    return {points, 2 * capacity * layers,
            device.pool().texture({TexelFormat::rgba32f, width, capacity / width, layers})};
}

/// One launch must write all the layers.
std::size_t most_radix_bits(Device& device) {
    return bits_in(std::bit_floor(std::min<std::size_t>(device.max_targets(device.engine()), 8)));
}

ArrayData by_layers(Device& device, ArrayData x, const Lines& lines, bool is_inverse) {
    const Shape shape = x.shape;
    const std::size_t bits = bits_in(lines.length) - 1;  // The last pass takes one more.
    const ArrayData roots = roots_by_octaves(device, lines.length);
    std::size_t done = 0;
    std::size_t earlier_bits = 0;
    const auto next_step = [&](std::size_t radix_bits) {
        Step step = fft_step(device, x, lines, is_inverse, done == bits);
        step.define("radix_bits", static_cast<int>(radix_bits))
            .define("earlier_bits", static_cast<int>(earlier_bits))
            .define("is_of_rows", lines.inner == 1);
        step.divisor("earlier_stride", divide_up(lines.inner << (done - earlier_bits), 2))
            .uniform("layer_texels", x.texels() >> earlier_bits);
        step.divisor("across", (lines.length >> radix_bits) * lines.inner / 2)
            .uniform("done", std::size_t{1} << done);
        step.input("roots", roots).files({"fft_layers.glsl"});
        return step;
    };
    for (std::size_t left = divide_up(bits, most_radix_bits(device)); left > 0; --left) {
        const std::size_t radix_bits = divide_up(bits - done, left);
        Step step = next_step(radix_bits);
        const std::size_t sequences = shape.size() >> radix_bits;
        x = allocate_layers(device, sequences / 2, std::size_t{1} << radix_bits);
        for (std::size_t layer = 0; layer < std::size_t{1} << radix_bits; ++layer)
            step.output(concat("layer", layer), {points, sequences, x.texture});
        step.files({"fft_butterflies.glsl"}).run();
        done += radix_bits;
        earlier_bits = radix_bits;
    }
    return next_step(1).files({"fft_last.glsl"}).make(points, shape);
}

}  // namespace

bool has_quick_passes(Device& device, const Lines& lines) {
    if (!std::has_single_bit(lines.length)) return false;
    if (Step::has_groups(device)) return true;
    // A layer has up to a quarter as many texels as there are points, rounded up to a power of two.
    const std::uint64_t side = std::bit_floor(device.driver().capabilities.info.max_texture_size);
    const std::uint64_t size =
        std::uint64_t{lines.outer} * lines.length * (lines.inner == 1 ? 1 : round_up(lines.inner, 2));
    return lines.length >= 32 && most_radix_bits(device) > 0 &&
           size <= std::min<std::uint64_t>(4 * side * side, 1U << 28U);
}

ArrayData by_quick_passes(Device& device, ArrayData x, const Lines& lines, bool is_inverse) {
    return (Step::has_groups(device) ? by_groups : by_layers)(device, std::move(x), lines, is_inverse);
}

}  // namespace fragpu::algorithms
