#include "formats/picture.hpp"

#include <algorithm>
#include <bit>

#include <fragpu/half.hpp>

#include "support/fail.hpp"

namespace fragpu::formats {

double Picture::number(std::size_t index) const {
    std::uint64_t bits = 0;
    for (std::size_t k = 0; k < depth / 8; ++k) bits = bits << 8 | bytes[index * (depth / 8) + k];
    if (kind == SampleKind::unsigned_integer) return static_cast<double>(bits);
    if (kind == SampleKind::signed_integer)
        return static_cast<double>(static_cast<std::int64_t>(bits << (64 - depth)) >> (64 - depth));
    if (depth == 16) return std::bit_cast<Half>(static_cast<std::uint16_t>(bits));
    return depth == 32 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
}

void check_picture_size(std::size_t width, std::size_t height, std::size_t max_pixels) {
    // A decoder allocates whole rows before it has seen any.
    constexpr std::size_t max_side = std::size_t{1} << 24;
    if (width <= max_side && height <= max_side && std::uint64_t{width} * height <= max_pixels) return;
    fail(Errc::limit_exceeded, "the picture is too large: it has ", width, " x ", height,
         " pixels, and the limit is ", max_pixels, " in all and ", max_side, " a side");
}

void check_filled(const Picture& picture) {
    if (!picture.bytes.empty() && picture.bytes.size() == picture.pixel_count() * picture.pixel_bytes())
        return;
    fail(Errc::shape_mismatch, picture.bytes.size(), " bytes are not a picture of ", picture.width, " x ",
         picture.height, " pixels");
}

void swap_byte_order(std::span<std::uint8_t> samples, std::size_t depth) {
    if (std::endian::native == std::endian::big || depth == 8) return;
    for (std::size_t at = 0; at < samples.size(); at += depth / 8)
        std::ranges::reverse(samples.subspan(at, depth / 8));
}

Picture rgb_from_inks(const Picture& inks) {
    Picture rgb{inks.width, inks.height, 3, inks.depth};
    rgb.bytes.resize(rgb.height * rgb.row_bytes());
    const unsigned full = inks.full_scale();
    for (std::size_t pixel = 0; pixel < rgb.pixel_count(); ++pixel) {
        const unsigned past_black = full - inks.level(pixel, 3);
        for (std::size_t channel = 0; channel < 3; ++channel) {
            rgb.set_level(pixel, channel,
                          ((full - inks.level(pixel, channel)) * past_black + full / 2) / full);
        }
    }
    return rgb;
}

void invert_levels(Picture& picture, std::size_t channels) {
    for (std::size_t pixel = 0; pixel < picture.pixel_count(); ++pixel) {
        for (std::size_t channel = 0; channel < channels; ++channel) {
            picture.set_level(pixel, channel, picture.full_scale() - picture.level(pixel, channel));
        }
    }
}

}  // namespace fragpu::formats
