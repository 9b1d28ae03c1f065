#include "cli/input.hpp"

#include <algorithm>
#include <array>

#include "cli/files.hpp"
#include "cli/progress.hpp"
#include "formats/jpeg.hpp"
#include "formats/npy.hpp"
#include "formats/png.hpp"
#include "support/fail.hpp"

namespace fragpu::cli {
namespace {

using formats::Picture;

/// Red, green, blue and alpha, as samples.
std::array<unsigned, 4> rgba_at(const Picture& picture, std::size_t pixel) {
    const std::size_t step = picture.has_colour() ? 1 : 0;
    return {picture.sample(pixel, 0), picture.sample(pixel, step), picture.sample(pixel, 2 * step),
            picture.has_alpha() ? picture.sample(pixel, picture.channels - 1) : picture.full_scale()};
}

template <class T>
void read_components(const Picture& picture, std::vector<T>& values) {
    const unsigned full = picture.full_scale();
    values.resize(picture.width * picture.height * 4);
    for (std::size_t at = 0; at < values.size();) {
        for (const unsigned sample : rgba_at(picture, at / 4)) {
            if constexpr (std::is_integral_v<T>) {
                values[at++] = static_cast<T>((sample * 255 + full / 2) / full);
            } else {
                values[at++] = static_cast<T>(sample) / static_cast<T>(full);
            }
        }
    }
}

template <class T>
void read_luma(const Picture& picture, std::vector<T>& values) {
    values.resize(picture.width * picture.height);
    for (std::size_t pixel = 0; pixel < values.size(); ++pixel) {
        const auto [red, green, blue, alpha] = rgba_at(picture, pixel);
        // Rec. 601's weights, as whole numbers so that a grey stays exact.
        const double luma = (299 * red + 587 * green + 114 * blue) / (1000.0 * picture.full_scale());
        if (!fits<T>(luma)) {
            fail(Errc::type_mismatch, "the pixel at [", pixel / picture.width, ", ", pixel % picture.width,
                 "] is ", static_cast<float>(luma), ", which does not fit in ",
                 to_string(element_traits<T>::type),
                 "; a picture runs from 0 to 1, so only black and white can be read as integers");
        }
        values[pixel] = static_cast<T>(luma);
    }
}

bool is_grey(const Picture& picture) {
    for (std::size_t pixel = 0; pixel < picture.width * picture.height; ++pixel) {
        const auto [red, green, blue, alpha] = rgba_at(picture, pixel);
        if (red != green || green != blue) return false;
    }
    return true;
}

Input input_from(const Picture& picture, std::optional<ElementType> type) {
    const ElementType element =
        type.value_or(picture.channels == 1 ? ElementType::float32 : ElementType::vec4);
    if (element == ElementType::vec2) {
        fail(Errc::type_mismatch, "a picture cannot be read as vec2; read it as float or vec4");
    }
    Input input{
        {{picture.height, picture.width}, no_values(element)}, element, picture.depth, !picture.has_alpha()};
    const bool scalar = components_in(element) == 1;
    if (!scalar) input.array.extents.push_back(4);
    input.array.lost_detail = scalar && !is_grey(picture);
    std::visit([&](auto& values) { scalar ? read_luma(picture, values) : read_components(picture, values); },
               input.array.values);
    return input;
}

Input array_input(std::istream& in, std::optional<ElementType> type) try {
    return {formats::read_npy(in, type), type};
} catch (const Error& error) {
    if (error.code() != Errc::type_mismatch) throw;
    fail(error.code(), error.what(), "; a prefix such as double: reads the array as another type");
}

/// One byte tells the formats apart, and a pipe lets no more be seen ahead. Each reader checks the rest.
Input read_input(std::istream& in, bool named_as_picture, std::optional<ElementType> type) {
    constexpr int png_start = 0x89;
    constexpr int jpeg_start = 0xff;
    constexpr int npy_start = 0x93;
    const formats::PictureOptions options{.on_progress = file_progress("reading rows")};
    const int first = in.peek();
    if (first == png_start) return input_from(formats::read_png(in, options), type);
    if (first == jpeg_start) return input_from(formats::read_jpeg(in, options), type);
    if (first == npy_start || !named_as_picture) return array_input(in, type);
    if (in.eof()) fail(Errc::bad_argument, "the file is empty");
    fail(Errc::unsupported, "its content is not PNG or JPEG, the two formats of picture that fragpu reads");
}

}  // namespace

Input load_input(const std::string& path, std::optional<ElementType> type) {
    InputFile in(path);
    try {
        return read_input(in, is_named_as_picture(path), type);
    } catch (const Error& error) {
        fail(error.code(), path, ": ", in.bad() ? "reading failed" : error.what());
    }
}

bool is_named_as_picture(const std::string& path) {
    constexpr std::array extensions{".png", ".jpg",  ".jpeg", ".gif",  ".bmp",
                                    ".tif", ".tiff", ".webp", ".heic", ".avif"};
    return std::ranges::any_of(extensions, [&](const char* known) { return has_extension(path, known); });
}

}  // namespace fragpu::cli
