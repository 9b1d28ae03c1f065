#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "formats/progress.hpp"

namespace fragpu::formats {

/// Pixels as a file holds them, top row first.
struct Picture {
    std::size_t width = 0;
    std::size_t height = 0;
    std::size_t channels = 1;           ///< Grey; grey and alpha; RGB; RGB and alpha.
    std::size_t depth = 8;              ///< The bits in a sample: 8 or 16.
    std::vector<std::uint8_t> bytes{};  ///< The high byte of a 16-bit sample comes first.

    bool has_colour() const { return channels >= 3; }
    bool has_alpha() const { return channels % 2 == 0; }
    std::size_t pixel_bytes() const { return channels * depth / 8; }
    std::size_t row_bytes() const { return width * pixel_bytes(); }

    /// The sample that stands for 1.
    unsigned full_scale() const { return (1U << depth) - 1; }

    unsigned sample(std::size_t pixel, std::size_t channel) const {
        const std::size_t at = pixel * channels + channel;
        return depth == 8 ? bytes[at] : bytes[2 * at] * 256U + bytes[2 * at + 1];
    }
};

/// The most that is read: 2 GiB as vec4.
inline constexpr std::size_t max_picture_pixels = std::size_t{1} << 27;

struct PictureOptions {
    std::size_t max_pixels = max_picture_pixels;
    OnProgress on_progress = ignore_progress;
};

/// Throws Errc::limit_exceeded for a size that is not to be read. Call it before allocating.
void check_picture_size(std::size_t width, std::size_t height, std::size_t max_pixels);

}  // namespace fragpu::formats
