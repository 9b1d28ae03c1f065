#include "formats/orientation.hpp"

#include <algorithm>
#include <utility>

#include "support/characters.hpp"

namespace fragpu::formats {

unsigned orientation_in_exif(std::string_view exif) {
    constexpr std::string_view label("Exif\0\0", 6);
    if (exif.starts_with(label)) exif.remove_prefix(label.size());
    if (exif.size() < 8 || exif[0] != exif[1] || (exif[0] != 'I' && exif[0] != 'M')) return 0;
    const auto number = [&](std::uint64_t offset, std::size_t size) {
        std::uint64_t value = 0;
        if (offset + size > exif.size()) return value;
        for (std::size_t k = 0; k < size; ++k) {
            value =
                value << 8 | static_cast<std::uint8_t>(exif[offset + (exif[0] == 'M' ? k : size - 1 - k)]);
        }
        return value;
    };
    constexpr std::uint64_t orientation_tag = 0x112;
    constexpr std::uint64_t long_type = 4;
    constexpr std::uint64_t entry_size = 12;
    const std::uint64_t directory = number(4, 4);
    for (std::uint64_t k = 0; k < std::min(number(directory, 2), std::uint64_t{exif.size()} / entry_size);
         ++k) {
        const std::uint64_t entry = directory + 2 + k * entry_size;
        if (number(entry, 2) != orientation_tag) continue;
        return static_cast<unsigned>(number(entry + 8, number(entry + 2, 2) == long_type ? 4 : 2));
    }
    return 0;
}

unsigned orientation_in_xmp(std::string_view xmp) {
    // It is an attribute, tiff:Orientation="6", or an element, <tiff:Orientation>6</tiff:Orientation>.
    constexpr std::string_view name = "tiff:Orientation";
    const std::size_t at = xmp.find(name);
    if (at == std::string_view::npos) return 0;
    const std::size_t value = xmp.find_first_not_of("=>\"' \t\r\n", at + name.size());
    return value != std::string_view::npos && is_digit(xmp[value]) ? static_cast<unsigned>(xmp[value] - '0')
                                                                   : 0;
}

Picture upright(Picture stored, unsigned orientation) {
    if (orientation < 2 || orientation > 8) return stored;
    const bool transposed = orientation >= 5;
    const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;

    Picture shown = stored;
    if (transposed) std::swap(shown.width, shown.height);
    const std::size_t size = stored.pixel_bytes();
    std::uint8_t* to = shown.bytes.data();
    for (std::size_t row = 0; row < shown.height; ++row) {
        for (std::size_t col = 0; col < shown.width; ++col) {
            std::size_t x = transposed ? row : col;
            std::size_t y = transposed ? col : row;
            if (from_right) x = stored.width - 1 - x;
            if (from_bottom) y = stored.height - 1 - y;
            to = std::copy_n(&stored.bytes[(y * stored.width + x) * size], size, to);
        }
    }
    return shown;
}

}  // namespace fragpu::formats
