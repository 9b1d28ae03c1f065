// The host's twin of the generator in shaders/library/random.glsl.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace fragpu::twin {

using PhiloxWords = std::array<std::uint32_t, 4>;
using PhiloxKey = std::array<std::uint32_t, 2>;

/// Philox4x32-10.
inline PhiloxWords philox(PhiloxWords words, PhiloxKey key) {
    const auto high = [](std::uint64_t product) { return static_cast<std::uint32_t>(product >> 32); };
    for (int round = 0; round < 10; ++round) {
        const std::uint64_t first = std::uint64_t{0xD2511F53} * words[0];
        const std::uint64_t second = std::uint64_t{0xCD9E8D57} * words[2];
        words = {high(second) ^ words[1] ^ key[0], static_cast<std::uint32_t>(second),
                 high(first) ^ words[3] ^ key[1], static_cast<std::uint32_t>(first)};
        key = {key[0] + 0x9E3779B9, key[1] + 0xBB67AE85};
    }
    return words;
}

inline std::uint32_t random_bits(std::uint64_t seed, std::uint32_t index, std::uint32_t draw) {
    const PhiloxKey key = {static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32)};
    return philox({index, draw / 4, 0, 0}, key)[draw % 4];
}

inline float random_uniform(std::uint64_t seed, std::uint32_t index, std::uint32_t draw) {
    return static_cast<float>(random_bits(seed, index, draw) >> 8) * 0x1p-24F;
}

/// How far a kernel's random_normal may be from normal_quantile() of its random_bits.
inline constexpr double normal_tolerance = 1e-6;

/// The true standard normal quantile of (word + 1/2) / 2^32.
inline double normal_quantile(std::uint32_t word) {
    const bool upper = (word >> 31) != 0;
    const double tail = ((upper ? ~word : word) + 0.5) * 0x1p-32;
    // The tail's logarithm is concave, so Newton's method on it converges from this overestimate.
    double size = std::sqrt(-2 * std::log(tail));
    for (int step = 0; step < 8; ++step) {
        const double beyond = std::erfc(size / std::numbers::sqrt2) / 2;
        const double density = std::exp(-size * size / 2) / std::sqrt(2 * std::numbers::pi);
        size += std::log(beyond / tail) * beyond / density;
    }
    return upper ? size : -size;
}

}  // namespace fragpu::twin
