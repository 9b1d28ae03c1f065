#include "cli/style.hpp"

#include <cmath>
#include <cstdlib>

#include "formats/text.hpp"
#include "support/fail.hpp"

namespace fragpu::cli {
namespace {

std::optional<double> finite_number(const std::string& text) {
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    if (text.empty() || *end != '\0' || !std::isfinite(number)) return std::nullopt;
    return number;
}

ValueRange parse_range(const std::string& text) {
    if (const std::size_t comma = text.find(','); comma != std::string::npos) {
        const std::optional<double> low = finite_number(text.substr(0, comma));
        const std::optional<double> high = finite_number(text.substr(comma + 1));
        if (low && high && *low != *high) return {*low, *high};
    }
    fail(Errc::bad_argument, "--range '", text, "' is not auto or two different numbers, such as -1,1");
}

}  // namespace

Style parse_style(const RunOptions& options) {
    Style style;
    if (options.colour_map) {
        const std::string& name = *options.colour_map;
        style.map = colour_map_named(name);
        if (!style.map) fail(Errc::bad_argument, "--colour-map '", name, "' is not ", colour_map_names);
    }
    style.fit_range = options.range == "auto";
    if (options.range && !style.fit_range) style.range = parse_range(*options.range);
    if (options.depth) {
        const std::string& bits = *options.depth;
        if (bits != "8" && bits != "16" && bits != "32")
            fail(Errc::bad_argument, "--depth '", bits, "' is not 8, 16 or 32");
        style.depth = formats::count_in(bits);
        if (bits == "32" && (options.colour_map || options.range)) {
            fail(Errc::bad_argument,
                 "--depth 32 saves the numbers as floats, so it takes no --colour-map or --range");
        }
    }
    if (options.quality) {
        const std::size_t quality = formats::count_in(*options.quality).value_or(0);
        if (quality < 1 || quality > 100)
            fail(Errc::bad_argument, "--quality '", *options.quality, "' is not from 1 to 100");
        style.quality = static_cast<int>(quality);
    }
    return style;
}

}  // namespace fragpu::cli
