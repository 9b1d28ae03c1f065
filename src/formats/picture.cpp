#include "formats/picture.hpp"

#include "support/fail.hpp"

namespace fragpu::formats {

void check_picture_size(std::size_t width, std::size_t height, std::size_t max_pixels) {
    // A decoder allocates whole rows before it has seen any.
    constexpr std::size_t max_side = std::size_t{1} << 24;
    if (width <= max_side && height <= max_side && std::uint64_t{width} * height <= max_pixels) return;
    fail(Errc::limit_exceeded, "the picture is too large: it has ", width, " x ", height,
         " pixels, and the limit is ", max_pixels, " in all and ", max_side, " a side");
}

}  // namespace fragpu::formats
