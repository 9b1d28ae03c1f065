#include "formats/picture_array.hpp"

#include <array>

#include "formats/npy.hpp"
#include "support/fail.hpp"

namespace fragpu::formats {
namespace {

/// Red, green, blue and alpha, as samples.
std::array<double, 4> rgba_at(const Picture& picture, std::size_t pixel) {
    const std::size_t step = picture.has_colour() ? 1 : 0;
    return {picture.sample(pixel, 0), picture.sample(pixel, step), picture.sample(pixel, 2 * step),
            picture.has_alpha() ? picture.sample(pixel, picture.channels - 1) : picture.full_scale()};
}

/// Fills an array's values in order, pixel by pixel.
template <class T>
class PixelValues {
public:
    PixelValues(const Picture& picture, HostArray& array, std::vector<T>& values)
        : picture_(picture), array_(array), values_(values) {
        values_.reserve(shape_of(array.extents).size());
    }

    void add_bands(std::size_t pixel, std::size_t count) {
        for (std::size_t band = 0; band < count; ++band)
            add(pixel, picture_.sample(pixel, band) / picture_.full_scale());
    }

    void add_components(std::size_t pixel) {
        for (const double sample : rgba_at(picture_, pixel)) {
            const double value = sample / picture_.full_scale();
            add(pixel, std::is_integral_v<T> ? std::round(255 * value) : value);
        }
    }

    void add_luma(std::size_t pixel) {
        const auto [red, green, blue, alpha] = rgba_at(picture_, pixel);
        if (red != green || green != blue) array_.lost_detail = true;
        // Rec. 601's weights, as whole numbers so that a grey stays exact.
        add(pixel, (299 * red + 587 * green + 114 * blue) / (1000.0 * picture_.full_scale()));
    }

private:
    void add(std::size_t pixel, double value) {
        if (!fits<T>(value)) refuse(pixel, value);
        values_.push_back(static_cast<T>(value));
        if (picture_.kind != SampleKind::level &&
            std::islessgreater(static_cast<double>(values_.back()), value))
            array_.lost_detail = true;
    }

    [[noreturn]] void refuse(std::size_t pixel, double value) const {
        const std::size_t row = pixel / picture_.width;
        const bool is_level = picture_.kind == SampleKind::level;
        fail(Errc::type_mismatch, "the pixel at [",
             picture_.pages > 1 ? concat(row / picture_.height, ", ") : "", row % picture_.height, ", ",
             pixel % picture_.width, "] is ", is_level ? concat(static_cast<float>(value)) : concat(value),
             ", which does not fit in ", to_string(element_traits<T>::type),
             is_level ? "; a picture runs from 0 to 1, so only black and white can be read as integers" : "");
    }

    const Picture& picture_;
    HostArray& array_;
    std::vector<T>& values_;
};

}  // namespace

ElementType natural_element(const Picture& picture) {
    if (picture.has_colour() || picture.has_alpha()) return ElementType::vec4;
    switch (picture.kind) {
        case SampleKind::unsigned_integer: return ElementType::uint32;
        case SampleKind::signed_integer: return ElementType::int32;
        default: return picture.depth == 64 ? ElementType::float64 : ElementType::float32;
    }
}

HostArray array_from(const Picture& picture, ElementType element) {
    if (components_in(element) == 2 && !picture.has_bands) {
        fail(Errc::type_mismatch, "a picture cannot be read as ", to_string(element),
             "; read it as float or vec4");
    }
    const bool as_rgba = components_in(element) == 4 && !picture.has_bands;
    HostArray array{{picture.height, picture.width}, no_values(element)};
    if (picture.pages > 1) array.extents.insert(array.extents.begin(), picture.pages);
    if (as_rgba || picture.has_bands) array.extents.push_back(as_rgba ? 4 : picture.channels);
    std::visit(
        [&](auto& values) {
            PixelValues out(picture, array, values);
            for (std::size_t pixel = 0; pixel < picture.pixel_count(); ++pixel) {
                if (as_rgba) {
                    out.add_components(pixel);
                } else if (picture.has_colour()) {
                    out.add_luma(pixel);
                } else {
                    out.add_bands(pixel, picture.has_bands ? picture.channels : 1);
                }
            }
        },
        array.values);
    return array;
}

Picture picture_from(const HostArray& array, Picture frame) {
    std::visit(
        [&]<class T>(const std::vector<T>&) {
            frame.depth = 8 * sizeof(T);
            if constexpr (!std::is_integral_v<T>) {
                frame.kind = SampleKind::real;
            } else if constexpr (std::is_signed_v<T>) {
                frame.kind = SampleKind::signed_integer;
            } else {
                frame.kind = sizeof(T) == 1 ? SampleKind::level : SampleKind::unsigned_integer;
            }
        },
        array.values);
    const std::string_view bytes = npy_body_of(array);
    frame.bytes.assign(bytes.begin(), bytes.end());
    swap_byte_order(frame.bytes, frame.depth);
    return frame;
}

}  // namespace fragpu::formats
