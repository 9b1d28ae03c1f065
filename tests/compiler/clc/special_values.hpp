// Results that OpenCL prescribes exactly, of the functions that the kernel language lacks or means otherwise.
#pragma once

#include <cmath>
#include <limits>
#include <string_view>
#include <vector>

namespace fragpu {

struct SpecialValue {
    std::string_view name;
    std::vector<double> arguments;
    double expected;
};

/// As its second argument.
inline bool takes_an_int(std::string_view name) {
    return name == "pown" || name == "rootn" || name == "ldexp";
}

inline bool is_same_real(double a, double b) {
    return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

/// A function's rows are together.
inline std::vector<SpecialValue> special_values() {
    constexpr double inf = std::numeric_limits<double>::infinity();
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    // clang-format off
    return {
        {"acospi", {1}, 0}, {"acospi", {-1}, 1}, {"acospi", {2}, nan}, {"asinpi", {-0.0}, -0.0},
        {"asinpi", {1}, 0.5}, {"atanpi", {-inf}, -0.5}, {"atan2pi", {-0.0, -0.0}, -1},
        {"atan2pi", {-0.0, 2}, -0.0}, {"atan2pi", {-3, 0}, -0.5}, {"atan2pi", {inf, -inf}, 0.75},
        {"atan2pi", {-inf, inf}, -0.25}, {"atan2pi", {2, -inf}, 1}, {"sinpi", {-0.0}, -0.0},
        {"sinpi", {3}, 0}, {"sinpi", {-3}, -0.0}, {"sinpi", {1.5}, -1}, {"sinpi", {1e30}, 0},
        {"sinpi", {inf}, nan}, {"cospi", {0}, 1}, {"cospi", {0.5}, 0}, {"cospi", {-1.5}, 0},
        {"cospi", {8388609}, -1}, {"tanpi", {-0.0}, -0.0}, {"tanpi", {2}, 0}, {"tanpi", {1}, -0.0},
        {"tanpi", {-1}, 0}, {"tanpi", {0.5}, inf}, {"tanpi", {1.5}, -inf}, {"tanpi", {-0.5}, -inf},
        {"tanpi", {inf}, nan}, {"pown", {nan, 0}, 1}, {"pown", {-0.0, -3}, -inf}, {"pown", {-0.0, -2}, inf},
        {"pown", {-0.0, 3}, -0.0}, {"pown", {-1, 2147483647}, -1}, {"pown", {-inf, -1}, -0.0},
        {"pown", {10, 3}, 1000}, {"pown", {nan, 1}, nan}, {"pown", {2, -2147483648.0}, 0},
        {"pown", {-2, 2147483647}, -inf}, {"rootn", {-0.0, -3}, -inf}, {"rootn", {-0.0, 2}, 0},
        {"rootn", {-8, 2}, nan}, {"rootn", {8, 0}, nan}, {"rootn", {-8, 3}, -2}, {"rootn", {-inf, 3}, -inf},
        {"rootn", {inf, -2}, 0}, {"powr", {2, 0}, 1}, {"powr", {-0.0, -3}, inf}, {"powr", {-0.0, 3}, 0},
        {"powr", {-1, 2}, nan}, {"powr", {0, 0}, nan}, {"powr", {inf, 0}, nan}, {"powr", {1, inf}, nan},
        {"powr", {1, nan}, nan}, {"powr", {nan, 0}, nan}, {"maxmag", {-3, 2}, -3}, {"maxmag", {-2, 2}, 2},
        {"maxmag", {nan, 1}, 1}, {"minmag", {-3, 2}, 2}, {"minmag", {2, -2}, -2}, {"minmag", {1, nan}, 1},
        {"sign", {nan}, 0}, {"sign", {-0.0}, -0.0}, {"sign", {-4}, -1}, {"step", {1, 1}, 1},
        {"step", {1, 0}, 0}, {"step", {nan, 0}, 1}, {"mix", {2, 4, 0.25}, 2.5}, {"mad", {2, 4, 1}, 9},
        {"clamp", {nan, 0, 1}, 0}, {"clamp", {3, 0, 1}, 1}, {"round", {-2.5}, -3}, {"rint", {-0.5}, -0.0},
    };
    // clang-format on
}

}  // namespace fragpu
