#include "algorithms/bin_edges.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "support/fail.hpp"

namespace fragpu::algorithms {
namespace {

/// As numpy.linspace rounds it.
double edge_at(std::size_t edge, std::size_t bins, double low, double high) {
    const volatile double distance =
        static_cast<double>(edge) * ((high - low) / static_cast<double>(bins));  // No fused add.
    return edge == bins ? high : distance + low;
}

template <class Number>
BinEdges edges_as(Device& device, std::size_t bins, double low, double high) {
    constexpr double least = std::numeric_limits<Number>::lowest();
    constexpr double most = std::numeric_limits<Number>::max();
    const Shape shape(bins + 1);
    std::vector<Number> values = detail::host_vector<Number>(shape.size());
    std::size_t first_closed = bins;
    for (std::size_t at = 0; at <= bins; ++at) {
        double edge = edge_at(at, bins, low, high);
        if (std::is_integral_v<Number>) edge = at < bins ? std::ceil(edge) : std::floor(edge);
        // An edge beyond the type's range has every finite element on one side.
        if (edge > most) first_closed = std::min(first_closed, at);
        if (edge < least && at == bins) first_closed = bins + 1;
        values[at] = static_cast<Number>(std::clamp(edge, least, most));
    }
    return {upload(device, detail::view_of(values), shape), first_closed};
}

}  // namespace

BinEdges bin_edges(Device& device, ElementType type, std::int64_t bins, double low, double high) {
    if (bins < 1) fail(Errc::bad_argument, "a histogram needs at least 1 bin, not ", bins);
    if (!std::isfinite(high - low) || low > high)
        fail(Errc::bad_argument, "a histogram's range must be finite, with low <= high; it is ", low, " to ",
             high);
    if (low == high) {
        low -= 0.5;
        high += 0.5;
    }
    const std::size_t count = Shape(bins).size();
    switch (type) {
        case ElementType::float32: return edges_as<float>(device, count, low, high);
        case ElementType::float64: return edges_as<double>(device, count, low, high);
        case ElementType::int32: return edges_as<std::int32_t>(device, count, low, high);
        case ElementType::uint32: return edges_as<std::uint32_t>(device, count, low, high);
        default: return edges_as<std::uint8_t>(device, count, low, high);
    }
}

}  // namespace fragpu::algorithms
