#include "formats/tiff_page.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "formats/orientation.hpp"
#include "support/fail.hpp"

namespace fragpu::formats {
namespace {

std::size_t blocks_for(std::size_t length, std::size_t block) { return (length + block - 1) / block; }

/// Sample `index` of a row of samples that are packed from the high bit down.
unsigned packed_sample(const std::uint8_t* row, std::size_t index, std::size_t bits) {
    unsigned sample = 0;
    for (std::size_t bit = index * bits; bit < (index + 1) * bits; ++bit)
        sample = sample << 1 | (row[bit / 8] >> (7 - bit % 8) & 1U);
    return sample;
}

void stretch_levels(Picture& picture, std::size_t bits) {
    const unsigned most = (1U << bits) - 1;
    for (std::size_t pixel = 0; pixel < picture.pixel_count(); ++pixel) {
        for (std::size_t channel = 0; channel < picture.channels; ++channel) {
            picture.set_level(pixel, channel,
                              (picture.level(pixel, channel) * picture.full_scale() + most / 2) / most);
        }
    }
}

void divide_by_alpha(Picture& picture) {
    const unsigned full = picture.full_scale();
    for (std::size_t pixel = 0; pixel < picture.pixel_count(); ++pixel) {
        const unsigned alpha = picture.level(pixel, picture.channels - 1);
        for (std::size_t channel = 0; alpha > 0 && channel + 1 < picture.channels; ++channel) {
            picture.set_level(pixel, channel,
                              std::min(full, (picture.level(pixel, channel) * full + alpha / 2) / alpha));
        }
    }
}

}  // namespace

TiffPage::TiffPage(const TiffFile& file, std::size_t max_pixels)
    : file_(file),
      frame_{file.tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH), file.tag<std::uint32_t>(TIFFTAG_IMAGELENGTH),
             file.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL)} {
    check_picture_size(frame_.width, frame_.height, max_pixels);
    if (frame_.pixel_count() == 0 || frame_.channels == 0) file_.refuse("a page has no pixels");
    read_sample_tags();
    read_colour_tags();
    read_block_tags();
}

void TiffPage::read_sample_tags() {
    bits_ = file_.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    const auto format = file_.tag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    const bool is_unsigned = format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_VOID;
    const bool is_machine_size = bits_ == 8 || bits_ == 16 || bits_ == 32 || bits_ == 64;
    frame_.depth = bits_;
    if (is_unsigned && bits_ >= 1 && bits_ <= 16) {
        frame_.depth = bits_ <= 8 ? 8 : 16;
    } else if (is_machine_size && (is_unsigned || format == SAMPLEFORMAT_INT)) {
        frame_.kind = is_unsigned ? SampleKind::unsigned_integer : SampleKind::signed_integer;
    } else if (is_machine_size && format == SAMPLEFORMAT_IEEEFP && bits_ > 8) {
        frame_.kind = SampleKind::real;
    } else {
        fail(Errc::unsupported, "the TIFF's samples are ",
             format > SAMPLEFORMAT_VOID ? "complex" : concat(bits_, " bits long"),
             "; save it with 8 or 16 bits, or as floats");
    }
    if (file_.tag<std::uint32_t>(TIFFTAG_IMAGEDEPTH) > 1)
        fail(Errc::unsupported, "the TIFF is a volume; save it as a stack of pages");
}

void TiffPage::read_colour_tags() {
    photometric_ = file_.tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    if (photometric_ == PHOTOMETRIC_YCBCR &&
        file_.tag<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG &&
        file_.tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG) {
        TIFFSetField(file_.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
        photometric_ = PHOTOMETRIC_RGB;
    }
    std::uint16_t extra_count = 0;
    const std::uint16_t* extras = nullptr;
    TIFFGetField(file_.get(), TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    const std::uint16_t extra = extra_count == 1 ? extras[0] : EXTRASAMPLE_UNSPECIFIED;

    const std::size_t channels = frame_.channels;
    const bool has_levels = frame_.kind == SampleKind::level;
    const bool is_grey = photometric_ == PHOTOMETRIC_MINISBLACK || photometric_ == PHOTOMETRIC_MINISWHITE ||
                         photometric_ == PHOTOMETRIC_CFA;
    if (is_grey || photometric_ == PHOTOMETRIC_RGB) {
        const bool are_colours =
            is_grey ? channels == 2 && extra != EXTRASAMPLE_UNSPECIFIED : channels == 3 || channels == 4;
        const bool fit_vec4 = has_levels || (frame_.kind == SampleKind::real && bits_ <= 32);
        frame_.has_bands = channels > 1 && !(are_colours && fit_vec4);
        premultiplied_ = extra == EXTRASAMPLE_ASSOCALPHA && has_levels && frame_.has_alpha();
    } else if (!has_levels || !((photometric_ == PHOTOMETRIC_PALETTE && channels == 1) ||
                                (photometric_ == PHOTOMETRIC_SEPARATED && channels == 4))) {
        fail(Errc::unsupported,
             "the TIFF's colours are not grey, RGB, CMYK or from a palette, but such as Lab or YCbCr; save "
             "it as RGB");
    }
}

void TiffPage::read_block_tags() {
    const bool tiled = TIFFIsTiled(file_.get()) != 0;
    block_width_ = tiled ? file_.tag<std::uint32_t>(TIFFTAG_TILEWIDTH) : frame_.width;
    block_height_ =
        tiled ? file_.tag<std::uint32_t>(TIFFTAG_TILELENGTH)
              : std::min<std::size_t>(file_.tag<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), frame_.height);
    if (block_width_ == 0 || block_height_ == 0) file_.refuse("its tiles or strips are empty");
    check_picture_size(block_width_, block_height_, max_picture_pixels);
    if (file_.tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE) planes_ = frame_.channels;
}

std::uint64_t TiffPage::cost() const {
    const std::uint64_t decoded = std::uint64_t{blocks_for(frame_.width, block_width_) * block_width_} *
                                  blocks_for(frame_.height, block_height_) * block_height_;
    // The limit on pixels allows for four floats in each.
    const std::size_t floats = frame_.channels * (frame_.depth == 64 ? 2 : 1);
    return std::max<std::uint64_t>(frame_.pixel_count(), decoded / 2) * std::max<std::size_t>(floats, 4) / 4;
}

Picture TiffPage::decode(const std::function<void(double)>& on_part) const {
    Picture picture = stored_samples(on_part);
    if (photometric_ == PHOTOMETRIC_PALETTE) {
        picture = through_colour_map(picture);
    } else if (picture.kind == SampleKind::level) {
        if (bits_ != picture.depth) stretch_levels(picture, bits_);
        if (premultiplied_) divide_by_alpha(picture);
        if (photometric_ == PHOTOMETRIC_MINISWHITE)
            invert_levels(picture, picture.has_bands ? picture.channels : 1);
        if (photometric_ == PHOTOMETRIC_SEPARATED) picture = rgb_from_inks(picture);
    }
    return upright(std::move(picture), file_.tag<std::uint16_t>(TIFFTAG_ORIENTATION));
}

Picture TiffPage::stored_samples(const std::function<void(double)>& on_part) const {
    TIFF* const tiff = file_.get();
    const bool tiled = TIFFIsTiled(tiff) != 0;
    const std::size_t block_row_bytes = blocks_for(block_width_ * (frame_.channels / planes_) * bits_, 8);
    // Memory is touched only as pixels arrive, whatever the tags claim.
    const std::unique_ptr<std::uint8_t[]> block(new std::uint8_t[block_row_bytes * block_height_]);
    Picture picture = frame_;
    picture.bytes.reserve(picture.height * picture.row_bytes());

    for (std::size_t top = 0; top < picture.height; top += block_height_) {
        const std::size_t bottom = std::min(top + block_height_, picture.height);
        const auto size = static_cast<tmsize_t>(block_row_bytes * (tiled ? block_height_ : bottom - top));
        for (std::size_t left = 0; left < picture.width; left += block_width_) {
            for (std::size_t plane = 0; plane < planes_; ++plane) {
                const auto x = static_cast<std::uint32_t>(left);
                const auto y = static_cast<std::uint32_t>(top);
                const auto channel = static_cast<std::uint16_t>(plane);
                file_.require([&] {
                    const tmsize_t found =
                        tiled ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, x, y, 0, channel),
                                                    block.get(), size)
                              : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, y, channel), block.get(),
                                                     size);
                    return found == size && TiffFile::complaint().empty();
                });
                picture.bytes.resize(bottom * picture.row_bytes());
                place(block.get(), left, top, plane, picture);
            }
        }
        on_part(static_cast<double>(bottom) / static_cast<double>(picture.height));
    }
    if (bits_ == picture.depth) swap_byte_order(picture.bytes, picture.depth);
    return picture;
}

void TiffPage::place(const std::uint8_t* block, std::size_t left, std::size_t top, std::size_t plane,
                     Picture& picture) const {
    const std::size_t channels = picture.channels / planes_;
    const std::size_t sample_bytes = picture.depth / 8;
    const std::size_t columns = std::min(block_width_, picture.width - left);
    for (std::size_t y = top; y < std::min(top + block_height_, picture.height); ++y) {
        const std::uint8_t* const row = block + (y - top) * blocks_for(block_width_ * channels * bits_, 8);
        const std::size_t first = y * picture.width + left;
        std::uint8_t* const to = &picture.bytes[first * picture.pixel_bytes() + plane * sample_bytes];
        if (bits_ != picture.depth) {
            for (std::size_t k = 0; k < columns * channels; ++k) {
                picture.set_level(first + k / channels, plane + k % channels, packed_sample(row, k, bits_));
            }
        } else if (planes_ == 1) {
            std::copy_n(row, columns * picture.pixel_bytes(), to);
        } else {
            for (std::size_t x = 0; x < columns; ++x)
                std::copy_n(row + x * sample_bytes, sample_bytes, to + x * picture.pixel_bytes());
        }
    }
}

Picture TiffPage::through_colour_map(const Picture& indices) const {
    const std::uint16_t* red = nullptr;
    const std::uint16_t* green = nullptr;
    const std::uint16_t* blue = nullptr;
    if (TIFFGetField(file_.get(), TIFFTAG_COLORMAP, &red, &green, &blue) == 0)
        file_.refuse("its palette is missing");
    const std::size_t count = std::size_t{1} << bits_;
    const bool is_grey = std::equal(red, red + count, green) && std::equal(red, red + count, blue);
    const std::array map{red, green, blue};

    Picture picture{indices.width, indices.height, is_grey ? 1U : 3U, indices.depth};
    picture.bytes.resize(picture.height * picture.row_bytes());
    for (std::size_t pixel = 0; pixel < picture.pixel_count(); ++pixel) {
        for (std::size_t channel = 0; channel < picture.channels; ++channel) {
            // A palette has 16 bits. Programs widen their 8 in different ways, but agree on the high byte.
            picture.set_level(pixel, channel,
                              unsigned{map[channel][indices.level(pixel, 0)]} >> (16 - picture.depth));
        }
    }
    return picture;
}

}  // namespace fragpu::formats
