// A picture that is read has as many samples as its size says, and any metadata only moves pixels.
#include <sstream>

#include "formats/jpeg.hpp"
#include "formats/orientation.hpp"
#include "formats/picture_array.hpp"
#include "formats/png.hpp"
#include "formats/png_orientation.hpp"
#include "formats/tiff.hpp"
#include "fuzz/target.hpp"

namespace fragpu::fuzz {
namespace {

using Reader = formats::Picture (*)(std::istream&, const formats::PictureOptions&);

/// `end` is what a whole file must have in it.
void check_reader(std::string_view input, Reader read, std::string_view end) {
    constexpr std::size_t max_pixels = 1 << 16;
    const auto judge = [](const Error& error) {
        require_code(error, {Errc::bad_argument, Errc::unsupported, Errc::limit_exceeded});
    };
    std::istringstream in{std::string(input)};
    const auto picture = attempt([&] { return read(in, {.max_pixels = max_pixels}); }, judge);
    if (!picture) return;
    const std::size_t pixels = picture->pixel_count();
    require(pixels >= 1 && pixels <= max_pixels, "the size is within the limit");
    require(picture->depth % 8 == 0, "the samples are whole bytes");
    require(picture->bytes.size() == pixels * picture->pixel_bytes(), "the samples fill the picture");
    require(input.find(end) != std::string_view::npos, "a file without its end is refused");

    const formats::HostArray array = array_from(*picture, ElementType::float64);
    require(std::get<std::vector<double>>(array.values).size() == formats::shape_of(array.extents).size(),
            "the values fill the shape");
    std::istringstream tiff(encode_tiff(*picture));
    require(formats::read_tiff(tiff).bytes == picture->bytes, "a written TIFF reads back the same");
}

}  // namespace

void check(std::string_view input) {
    check_reader(input, formats::read_png, "IEND");
    check_reader(input, formats::read_jpeg, "\xff\xd9");
    check_reader(
        input,
        [](std::istream& in, const formats::PictureOptions& options) { return read_tiff(in, options); }, "");

    const formats::Picture stored{.width = 3, .height = 2, .bytes = {1, 2, 3, 4, 5, 6}};
    for (const char* chunk : {"eXIf", "tEXt", "zTXt", "iTXt"}) {
        formats::PngOrientation orientation;
        orientation.add_chunk(chunk, input);
        const formats::Picture shown = upright(stored, orientation.value());
        require(shown.width * shown.height == 6 && std::ranges::is_permutation(shown.bytes, stored.bytes),
                "turning a picture keeps its pixels");
    }
}

}  // namespace fragpu::fuzz
