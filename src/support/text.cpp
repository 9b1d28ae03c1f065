#include "support/text.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>

namespace fragpu {
namespace {

/// As printf() writes it, with the decimal point of the process's locale.
std::string printed(double value, int decimals, bool scientific) {
    const auto print = [&](char* text, std::size_t room) {
        return std::snprintf(text, room, scientific ? "%.*e" : "%.*f", decimals, value);
    };
    std::string text(static_cast<std::size_t>(print(nullptr, 0)), '\0');
    print(text.data(), text.size() + 1);
    return text;
}

/// A locale's decimal point can be any number of bytes.
std::string with_full_stop(std::string text) {
    const std::size_t point = text.find_first_not_of("0123456789+-einfa");
    if (point != std::string::npos) text.replace(point, text.find_first_of("0123456789", point) - point, ".");
    return text;
}

/// The fewest digits that `read` turns back into the value, in the shorter notation.
template <class Real>
std::string shortest(Real value, Real (*read)(const char*, char**)) {
    int decimals = 0;
    std::string scientific = printed(value, decimals, true);
    if (!std::isfinite(value)) return scientific;
    while (read(scientific.c_str(), nullptr) != value && ++decimals < std::numeric_limits<Real>::max_digits10)
        scientific = printed(value, decimals, true);

    const int exponent = std::atoi(&scientific[scientific.find('e') + 1]);
    const std::string fixed = with_decimals(value, std::max(decimals - exponent, 0));
    scientific = with_full_stop(std::move(scientific));
    return fixed.size() <= scientific.size() ? fixed : scientific;
}

}  // namespace

std::string with_decimals(double value, int decimals) {
    return with_full_stop(printed(value, decimals, false));
}

std::string shortest_text(float value) { return shortest(value, std::strtof); }

std::string shortest_text(double value) { return shortest(value, std::strtod); }

}  // namespace fragpu
