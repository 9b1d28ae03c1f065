#pragma once

#include <cstdint>

namespace fragpu::workloads {

/// The 48-bit generator that Java specifies, so that the inputs are the same in any language.
class JavaRandom {
public:
    explicit JavaRandom(std::uint64_t seed) : state_((seed ^ multiplier) & mask) {}

    std::uint32_t next_bits(unsigned bits) {
        state_ = (state_ * multiplier + 11) & mask;
        return static_cast<std::uint32_t>(state_ >> (48 - bits));
    }

    float next_float() { return static_cast<float>(next_bits(24)) / 0x1p24F; }

private:
    static constexpr std::uint64_t multiplier = 0x5DEECE66D;
    static constexpr std::uint64_t mask = (std::uint64_t{1} << 48U) - 1;

    std::uint64_t state_;
};

}  // namespace fragpu::workloads
