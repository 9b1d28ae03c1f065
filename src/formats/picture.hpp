#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "formats/progress.hpp"

namespace fragpu::formats {

enum class SampleKind {
    level,  ///< 8 or 16 bits, which stand for 0 to 1.
    // These stand for themselves, and only a TIFF holds them.
    unsigned_integer,
    signed_integer,
    real,
};

/// Pixels as a file holds them, top row first.
struct Picture {
    std::size_t width = 0;
    std::size_t height = 0;             ///< Of one page.
    std::size_t channels = 1;           ///< Grey; grey and alpha; RGB; RGB and alpha. Or any number of bands.
    std::size_t depth = 8;              ///< The bits in a sample: 8, 16, 32 or 64.
    std::vector<std::uint8_t> bytes{};  ///< The high byte of a sample comes first.
    SampleKind kind = SampleKind::level;
    std::size_t pages = 1;
    bool has_bands = false;  ///< The channels are measurements, not colours and alpha.

    bool has_colour() const { return !has_bands && channels >= 3; }
    bool has_alpha() const { return !has_bands && channels % 2 == 0; }
    std::size_t pixel_count() const { return pages * height * width; }
    std::size_t pixel_bytes() const { return channels * depth / 8; }
    std::size_t row_bytes() const { return width * pixel_bytes(); }

    /// The sample that stands for 1.
    unsigned full_scale() const { return kind == SampleKind::level ? (1U << depth) - 1 : 1; }

    /// For SampleKind::level.
    unsigned level(std::size_t pixel, std::size_t channel) const {
        const std::size_t at = pixel * channels + channel;
        return depth == 8 ? bytes[at] : bytes[2 * at] * 256U + bytes[2 * at + 1];
    }

    void set_level(std::size_t pixel, std::size_t channel, unsigned level) {
        const std::size_t end = (pixel * channels + channel + 1) * (depth / 8);
        bytes[end - 1] = static_cast<std::uint8_t>(level);
        if (depth == 16) bytes[end - 2] = static_cast<std::uint8_t>(level >> 8);
    }

    double sample(std::size_t pixel, std::size_t channel) const {
        return kind == SampleKind::level ? level(pixel, channel) : number(pixel * channels + channel);
    }

private:
    double number(std::size_t index) const;
};

/// The most that is read, in all pages: 2 GiB as vec4.
inline constexpr std::size_t max_picture_pixels = std::size_t{1} << 27;

struct PictureOptions {
    std::size_t max_pixels = max_picture_pixels;
    OnProgress on_progress = ignore_progress;
};

/// Throws Errc::limit_exceeded for a size that is not to be read. Call it before allocating.
void check_picture_size(std::size_t width, std::size_t height, std::size_t max_pixels);

/// Throws unless the picture has pixels, and its bytes fill them.
void check_filled(const Picture& picture);

/// Converts samples of `depth` bits between this machine's byte order and a Picture's, either way.
void swap_byte_order(std::span<std::uint8_t> samples, std::size_t depth);

/// RGB from four levels that are the amounts of cyan, magenta, yellow and black ink, with no colour profile.
Picture rgb_from_inks(const Picture& inks);

/// Makes each level of the first `channels` channels its opposite.
void invert_levels(Picture& picture, std::size_t channels);

}  // namespace fragpu::formats
