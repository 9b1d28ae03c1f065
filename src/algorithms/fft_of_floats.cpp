#include "algorithms/fft_of_floats.hpp"

#include <cstdint>

namespace fragpu::algorithms {

Step FftPass::step(Device& device, const ArrayData& x, std::size_t held_bits) const {
    const std::size_t length_left = lines.length >> done_bits;
    const float scale = is_inverse ? 1 / static_cast<float>(lines.length) : 1;
    Step step(device);
    step.define("radix_bits", static_cast<int>(radix_bits))
        .define("held_bits", static_cast<int>(held_bits))
        .define("is_first_pass", done_bits == 0)
        .define("is_last_pass", length_left >> radix_bits == 1)
        .define("starts_rows", stride() == 1)
        .define("steps_are_powers_of_two", std::has_single_bit(lines.inner));
    step.input("x", x)
        .divisor("across", across())
        .divisor("stride", stride())
        .uniform("phase_step", Bits{static_cast<std::uint32_t>((std::uint64_t{1} << 32U) / length_left)})
        .uniform("direction", is_inverse ? SIZE_MAX : 1)
        .uniform("scale", Bits{std::bit_cast<std::uint32_t>(scale)});
    step.files({"fft_butterflies.glsl"});
    return step;
}

}  // namespace fragpu::algorithms
