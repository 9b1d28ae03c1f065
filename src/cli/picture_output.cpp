#include "cli/picture_output.hpp"

#include <iostream>
#include <utility>

#include "cli/paint.hpp"
#include "cli/progress.hpp"
#include "formats/jpeg.hpp"
#include "formats/picture_array.hpp"
#include "formats/png.hpp"
#include "formats/tiff.hpp"
#include "support/fail.hpp"

namespace fragpu::cli {

PictureOutput::PictureOutput(std::string path, formats::Format format, const Style& style,
                             const ResultForm& result)
    : path_(std::move(path)), format_(format), style_(style), original_(result.original), type_(result.type) {
    if (detail::is_complex(type_))
        fail(Errc::type_mismatch, "cannot write '", path_,
             "': the result is complex; use real(), imag(), abs() or arg(), or save it as .npy");
    fit_frame(result);
    if (format_ == formats::Format::jpeg) {
        if (std::max(frame_.width, frame_.height) > formats::max_jpeg_side) {
            fail(Errc::limit_exceeded, "cannot write '", path_, "': a JPEG has at most ",
                 formats::max_jpeg_side, " pixels a side; save it as .png");
        }
        if (style_.depth > 8U)
            fail(Errc::unsupported, "cannot write '", path_, "': a JPEG has a --depth of 8; save it as .tif");
        style_.depth = 8;
        style_.has_alpha = false;
    } else if (format_ == formats::Format::png && style_.depth == 32U) {
        fail(Errc::unsupported, "cannot write '", path_,
             "': a PNG has a --depth of 8 or 16; save it as .tif");
    }
    if (frame_.pages > formats::max_tiff_pages) {
        fail(Errc::limit_exceeded, "cannot write '", path_, "': a TIFF has at most ", formats::max_tiff_pages,
             " pages; save it as .npy");
    }
}

void PictureOutput::fit_frame(const ResultForm& result) {
    Extents extents = result.extents;
    const std::string shape = as_tuple(extents);
    const bool has_pages = format_ == formats::Format::tiff;
    frame_.channels = components_in(type_);
    // A stack's last axis is its columns, however few they are.
    const bool may_end_in_channels = extents.size() > (has_pages && original_.is_stack ? 3 : 2);
    if (frame_.channels == 1 && may_end_in_channels &&
        (extents.back() == 1 || extents.back() == 3 || extents.back() == 4)) {
        frame_.channels = extents.back();
        extents.pop_back();
    }
    const bool is_empty = shape_of(extents).size() == 0;
    if (has_pages && extents.size() == 3) {
        frame_.pages = extents.front();
        extents.erase(extents.begin());
    }
    if (extents.size() != 2 || is_empty) {
        fail(Errc::shape_mismatch, "cannot write '", path_,
             "': a picture needs rows and columns, but the result has shape ", shape,
             extents.size() == 3 && !has_pages
                 ? "; a last axis of 3 or 4 is colours, and a .tif can hold a stack of pages"
                 : concat("; give ", result.shaped_by, "ROWS,COLUMNS or save it as .npy"));
    }
    frame_.height = extents[0];
    frame_.width = extents[1];
    frame_.has_bands = frame_.channels == 2;
}

/// A TIFF holds the numbers themselves, unless flags ask for colours or the result is a picture's levels.
bool PictureOutput::keeps_numbers() const {
    if (format_ != formats::Format::tiff || style_.map || style_.range || style_.fit_range) return false;
    if (style_.depth) return style_.depth == 32U;
    return original_.depth == 0 || is_integer(type_);
}

std::string PictureOutput::encode(HostArray result) const {
    if (style_.depth == 32U && result.type() != ElementType::float32) {
        std::vector<float> floats = as_floats(result.values);
        if (type_ == ElementType::rgba8) {
            for (float& component : floats) component /= 255;
        }
        result.values = std::move(floats);
    }
    if (keeps_numbers() && detail::is_long(result.type()))
        formats::narrow_to_words(result);  // Few programs read more.
    const formats::Picture picture =
        keeps_numbers() ? picture_from(result, frame_) : painted(std::move(result));
    const formats::OnProgress on_progress = file_progress("writing rows");
    if (format_ == formats::Format::png) return encode_png(picture, on_progress);
    if (format_ == formats::Format::tiff) return encode_tiff(picture, on_progress);
    return encode_jpeg(picture, style_.quality, on_progress);
}

formats::Picture PictureOutput::painted(HostArray result) const {
    Style style = style_;
    if (style.range && is_integer(type_) && frame_.channels >= 3) {
        // paint() takes integer colours as 0 to 1, as a kernel does for rgba8 only.
        style.range = {style.range->low / 255, style.range->high / 255};
    }
    const bool is_grey_in_bytes =
        original_.is_in_bytes && type_ == ElementType::uint8 && frame_.channels == 1;
    if (is_grey_in_bytes && !style.range && !style.fit_range) style.range = {0, 255};
    // As one tall picture, all pages get the same range.
    result.extents = {frame_.pages * frame_.height, frame_.width, frame_.channels};
    Painting painting = paint(result, style, original_);
    painting.picture.pages = frame_.pages;
    painting.picture.height = frame_.height;
    for (const std::string& warning : painting.warnings)
        std::cerr << "fragpu: warning: " << path_ << ": " << warning << '\n';
    return std::move(painting.picture);
}

}  // namespace fragpu::cli
