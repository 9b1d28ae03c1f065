// A picture that is read has as many samples as its size says, and any EXIF data only moves pixels.
#include <sstream>

#include "formats/exif.hpp"
#include "formats/jpeg.hpp"
#include "formats/png.hpp"
#include "fuzz/target.hpp"

namespace fragpu::fuzz {

void check(std::string_view input) {
    constexpr std::size_t max_pixels = 1 << 16;
    const auto judge = [](const Error& error) {
        require_code(error, {Errc::bad_argument, Errc::unsupported, Errc::limit_exceeded});
    };
    for (const auto read : {formats::read_png, formats::read_jpeg}) {
        std::istringstream in{std::string(input)};
        const auto picture = attempt([&] { return read(in, {.max_pixels = max_pixels}); }, judge);
        if (!picture) continue;
        const std::size_t pixels = picture->width * picture->height;
        require(pixels >= 1 && pixels <= max_pixels, "the size is within the limit");
        require(picture->depth == 8 || picture->depth == 16, "the samples are whole bytes");
        require(picture->bytes.size() == pixels * picture->pixel_bytes(), "the samples fill the picture");
        const std::string_view end = read == formats::read_png ? "IEND" : "\xff\xd9";
        require(input.find(end) != std::string_view::npos, "a file without its end is refused");
    }

    const formats::Picture stored{.width = 3, .height = 2, .bytes = {1, 2, 3, 4, 5, 6}};
    const formats::Picture shown =
        formats::upright(stored, {reinterpret_cast<const std::uint8_t*>(input.data()), input.size()});
    require(shown.width * shown.height == 6 && std::ranges::is_permutation(shown.bytes, stored.bytes),
            "turning a picture keeps its pixels");
}

}  // namespace fragpu::fuzz
