#include <algorithm>
#include <vector>

#include "formats/tiff.hpp"
#include "formats/tiff_file.hpp"

namespace fragpu::formats {
namespace {

int sample_format_of(SampleKind kind) {
    if (kind == SampleKind::real) return SAMPLEFORMAT_IEEEFP;
    return kind == SampleKind::signed_integer ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT;
}

void write_tags(const TiffFile& file, const Picture& picture, std::size_t strip_rows) {
    const auto set = [&](std::uint32_t tag, auto value) {
        file.require([&] { return TIFFSetField(file.get(), tag, static_cast<std::uint32_t>(value)) != 0; });
    };
    set(TIFFTAG_IMAGEWIDTH, picture.width);
    set(TIFFTAG_IMAGELENGTH, picture.height);
    set(TIFFTAG_SAMPLESPERPIXEL, picture.channels);
    set(TIFFTAG_BITSPERSAMPLE, picture.depth);
    set(TIFFTAG_SAMPLEFORMAT, sample_format_of(picture.kind));
    set(TIFFTAG_PHOTOMETRIC, picture.has_colour() ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
    set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    set(TIFFTAG_ROWSPERSTRIP, strip_rows);
    const std::vector<std::uint16_t> extras(
        picture.channels - (picture.has_colour() ? 3 : 1),
        picture.has_alpha() ? EXTRASAMPLE_UNASSALPHA : EXTRASAMPLE_UNSPECIFIED);
    if (!extras.empty())
        TIFFSetField(file.get(), TIFFTAG_EXTRASAMPLES, static_cast<int>(extras.size()), extras.data());
}

void write_pages(const TiffFile& file, const Picture& picture, const OnProgress& on_progress) {
    const std::size_t strip_rows =
        std::clamp<std::size_t>((1 << 20) / picture.row_bytes(), 1, picture.height);
    std::vector<std::uint8_t> strip;
    for (std::size_t page = 0; page < picture.pages; ++page) {
        write_tags(file, picture, strip_rows);
        for (std::size_t top = 0; top < picture.height; top += strip_rows) {
            const std::size_t row = page * picture.height + top;
            const std::uint8_t* const first = &picture.bytes[row * picture.row_bytes()];
            strip.assign(first, first + std::min(strip_rows, picture.height - top) * picture.row_bytes());
            swap_byte_order(strip, picture.depth);
            file.require([&] {
                return TIFFWriteEncodedStrip(file.get(), static_cast<std::uint32_t>(top / strip_rows),
                                             strip.data(), std::ssize(strip)) >= 0;
            });
            on_progress(row, picture.pages * picture.height);
        }
        file.require([&] { return TIFFWriteDirectory(file.get()) != 0; });
    }
}

}  // namespace

std::string encode_tiff(const Picture& picture, const OnProgress& on_progress) {
    check_filled(picture);
    // Enough for the tags of each page, and the place of each strip.
    const std::size_t size = picture.bytes.size() + picture.bytes.size() / 1000 + picture.pages * 512;
    std::string bytes;
    bytes.reserve(size);
    write_pages(TiffFile(bytes, size > UINT32_MAX), picture, on_progress);
    return bytes;
}

}  // namespace fragpu::formats
