#include "cli/paint.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "support/text.hpp"

namespace fragpu::cli {
namespace {

/// A result's elements as doubles, whatever their type.
class Elements {
public:
    Elements(const HostArray& array, bool is_opaque)
        : array_(array),
          components_(array.extents[2]),
          is_opaque_(is_opaque),
          unit_(components_ >= 3 && is_integer(array.type()) ? 255 : 1) {}

    std::size_t size() const { return array_.extents[0] * array_.extents[1]; }
    std::size_t components() const { return components_; }

    /// The stored value that stands for 1.
    double unit() const { return unit_; }

    /// How many components the range applies to: all but alpha.
    std::size_t colours() const { return std::min<std::size_t>(components_, 3); }

    /// The components that an element lacks are 0, and 1 for alpha.
    std::array<double, 4> operator[](std::size_t index) const {
        std::array<double, 4> element{0, 0, 0, 1};
        std::visit(
            [&](const auto& values) {
                for (std::size_t k = 0; k < (is_opaque_ ? colours() : components_); ++k)
                    element[k] = static_cast<double>(values[index * components_ + k]) / unit_;
            },
            array_.values);
        return element;
    }

private:
    const HostArray& array_;
    std::size_t components_;
    bool is_opaque_;
    double unit_;
};

bool has_nan(const std::array<double, 4>& element) {
    return std::ranges::any_of(element, [](double value) { return std::isnan(value); });
}

struct Survey {
    double least = std::numeric_limits<double>::infinity();  ///< Of the finite colour components.
    double most = -std::numeric_limits<double>::infinity();
    double least_alpha = 1;  ///< Of the elements without NaN.
    double most_alpha = 0;
    std::size_t nans = 0;
    std::size_t infinities = 0;
};

Survey survey_of(const Elements& elements) {
    Survey survey;
    for (std::size_t index = 0; index < elements.size(); ++index) {
        const std::array<double, 4> element = elements[index];
        if (has_nan(element)) {
            ++survey.nans;
            continue;
        }
        if (std::ranges::any_of(element, [](double value) { return std::isinf(value); })) ++survey.infinities;
        for (std::size_t k = 0; k < elements.colours(); ++k) {
            if (std::isinf(element[k])) continue;
            survey.least = std::min(survey.least, element[k]);
            survey.most = std::max(survey.most, element[k]);
        }
        survey.least_alpha = std::min(survey.least_alpha, element[3]);
        survey.most_alpha = std::max(survey.most_alpha, element[3]);
    }
    return survey;
}

ValueRange fitted_range(const Survey& survey, ColourMap map) {
    const double least = survey.least;
    const double most = survey.most;
    const bool blank = least > most || (least == 0 && most == 0);
    if (map == ColourMap::diverging) {
        const double reach = blank ? 1 : std::max(-least, most);
        return {-reach, reach};
    }
    if (blank) return {0, 1};
    return least < most ? ValueRange{least, most} : ValueRange{std::min(least, 0.0), std::max(most, 0.0)};
}

double position_in(ValueRange range, double value) {
    // The width of a range of doubles can overflow.
    const double scale = std::isinf(range.high - range.low) ? 0.5 : 1;
    return std::clamp((value * scale - range.low * scale) / (range.high * scale - range.low * scale), 0.0,
                      1.0);
}

void fill_pixels(formats::Picture& picture, const Elements& elements, ColourMap map, ValueRange range) {
    picture.bytes.resize(picture.height * picture.row_bytes());
    std::uint8_t* next = picture.bytes.data();
    const auto put = [&next, full = picture.full_scale()](double value) {
        const long sample = std::lround(value * full);
        if (full > 255) *next++ = static_cast<std::uint8_t>(sample >> 8);
        *next++ = static_cast<std::uint8_t>(sample);
    };
    for (std::size_t index = 0; index < elements.size(); ++index) {
        const std::array<double, 4> element = elements[index];
        if (has_nan(element)) {
            next += picture.pixel_bytes();
            continue;
        }
        std::array<double, 3> colour{};
        for (std::size_t k = 0; k < elements.colours(); ++k) colour[k] = position_in(range, element[k]);
        if (elements.components() == 1) colour = colour_at(map, colour[0]);
        for (std::size_t k = 0; k < (picture.has_colour() ? 3 : 1); ++k) put(colour[k]);
        if (picture.has_alpha()) put(std::clamp(element[3], 0.0, 1.0));
    }
}

}  // namespace

Painting paint(const HostArray& result, const Style& style, const Original& original) {
    const Elements elements(result, original.stays_opaque);
    const Survey survey = survey_of(elements);
    const bool scalar = elements.components() == 1;
    const bool from_picture = original.depth != 0;
    const ColourMap map =
        scalar ? style.map.value_or(from_picture ? ColourMap::grey : ColourMap::viridis) : ColourMap::grey;
    const bool holds_intensities =
        elements.components() >= 3 ||
        (from_picture && scalar && !is_integer(result.type()) && map != ColourMap::diverging);
    const bool fitted = style.fit_range || !holds_intensities;

    Painting painting{{result.extents[1], result.extents[0]}};
    formats::Picture& picture = painting.picture;
    picture.depth = style.depth.value_or(from_picture ? original.depth : 8);
    const double half_level = 0.5 / picture.full_scale();
    const bool translucent = survey.least_alpha <= 1 - half_level;
    const bool opaque = !style.has_alpha || (survey.nans == 0 && !translucent);
    picture.channels = (scalar && map == ColourMap::grey ? 1U : 3U) + (opaque ? 0U : 1U);
    fill_pixels(picture, elements, map,
                style.range.value_or(fitted ? fitted_range(survey, map) : ValueRange{}));

    const auto warn = [&](const auto&... parts) { painting.warnings.push_back(concat(parts...)); };
    if (survey.nans > 0)
        warn(count_of(survey.nans, "pixel is", "pixels are"), " NaN, and left ",
             style.has_alpha ? "transparent" : "black");
    if (survey.infinities > 0) {
        warn(count_of(survey.infinities, "pixel is", "pixels are"),
             " infinite, and shown as an end of the range");
    }
    if (!style.range && !fitted && (survey.least < -half_level || survey.most > 1 + half_level)) {
        const double unit = elements.unit();
        warn("values from ", static_cast<float>(survey.least * unit), " to ",
             static_cast<float>(survey.most * unit), " are clipped to 0 to ", unit,
             "; --range auto shows them all, and --range 0,", unit, " clips without this warning");
    }
    if (!style.has_alpha) {
        if (translucent) warn("the format has no alpha, so transparency is dropped; .png keeps it");
    } else if (survey.nans < elements.size() && survey.most_alpha < half_level) {
        warn("alpha is 0 everywhere, so the picture is invisible; vec4((...).rgb, 1.0) is opaque");
    }
    return painting;
}

}  // namespace fragpu::cli
