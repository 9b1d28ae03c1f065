#include "cli/style.hpp"

#include <cmath>
#include <cstdlib>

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
        if (bits != "8" && bits != "16") fail(Errc::bad_argument, "--depth '", bits, "' is not 8 or 16");
        style.depth = bits == "8" ? 8 : 16;
    }
    return style;
}

}  // namespace fragpu::cli
