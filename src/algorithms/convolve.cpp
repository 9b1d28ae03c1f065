// Convolution: directly, an axis at a time, or through the FFT, whichever looks quickest.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include <fragpu/detail/algorithm.hpp>
#include <fragpu/detail/signal.hpp>
#include <fragpu/detail/views.hpp>

#include "algorithms/fft.hpp"
#include "array/axes.hpp"
#include "array/fusion.hpp"
#include "array/job.hpp"
#include "array/remap.hpp"
#include "array/slices.hpp"
#include "array/terms.hpp"
#include "steps/own_kernel.hpp"
#include "support/fail.hpp"

namespace fragpu::detail {
namespace {

using algorithms::values_of;
using Offsets = std::vector<std::int64_t>;

// Costs, in multiply-adds of the direct sum for each element.
constexpr double cost_of_pass = 12;
constexpr double cost_of_fft_bit = 30;  ///< Three transforms, for each bit of their length.
/// The other ways wait for the device, which less work than this in all does not repay.
constexpr double worth_waiting = 1 << 24;

/// How far before an element the last tap reaches, along each axis.
Offsets reach_of(const Shape& taps) {
    Offsets back;
    for (const std::size_t extent : extents_of(taps))
        back.push_back(static_cast<std::int64_t>((extent - 1) / 2));
    return back;
}

/// Many taps are taken in parts, so that no loop is long enough for a driver to cut or to reset.
Term direct(const Term& x, const Term& taps, Edge edge, Offsets back) {
    constexpr std::size_t most_taps = 2048;
    const Extents extents = extents_of(taps.shape());
    if (taps.shape().size() > most_taps) {
        const auto axis = static_cast<std::size_t>(std::ranges::max_element(extents) - extents.begin());
        const std::size_t half = extents[axis] / 2;
        const Term later =
            direct(x, part_of(taps, axis, static_cast<std::int64_t>(half), extents[axis] - half), edge, back);
        back[axis] -= static_cast<std::int64_t>(extents[axis] - half);
        return algorithms::stored(later + direct(x, part_of(taps, axis, 0, half), edge, back));
    }
    algorithms::OwnKernel kernel(*x.device(), "convolve.glsl", type_of(x));
    kernel.define("rank", extents.size()).array("x", values_of(x), edge).array("taps", values_of(taps));
    for (std::size_t axis = 0; axis < back.size(); ++axis) kernel.number(concat("back", axis), back[axis]);
    return Term(make_array(x.device(), kernel.make(x.shape())));
}

/// A line of taps for each axis, if their outer product is the taps to within their rounding.
template <class Real>
std::optional<std::vector<Term>> factors_of(const Term& taps) {
    const Shape shape = taps.shape();
    std::vector<Real> all(shape.size());
    download(*taps.device(), values_of(taps), all.data(), all.size());
    const auto peak = static_cast<std::size_t>(
        std::ranges::max_element(all, {}, [](Real each) { return std::abs(each); }) - all.begin());
    std::vector<double> product(all.size(), 1);
    std::vector<Term> factors;
    for (std::size_t axis = 0; axis < shape.rank(); ++axis) {
        const Lines lines(shape, axis);
        const std::size_t first = peak - peak / lines.inner % lines.length * lines.inner;
        std::vector<Real> line(lines.length);
        for (std::size_t k = 0; k < line.size(); ++k)
            line[k] = all[first + k * lines.inner] / (axis == 0 ? 1 : all[peak]);
        for (std::size_t at = 0; at < all.size(); ++at) product[at] *= line[at / lines.inner % lines.length];
        const Shape along_axis = with_extent(Shape(Extents(shape.rank(), 1)), axis, line.size());
        factors.emplace_back(make_array(taps.device(), upload(*taps.device(), view_of(line), along_axis)));
    }
    const auto is_close = [](double a, double b) {
        return std::abs(a - b) <= 4 * std::numeric_limits<Real>::epsilon() * std::abs(b);
    };
    return std::ranges::equal(product, all, is_close) ? std::optional(factors) : std::nullopt;
}

Shape padded_for_fft(ElementType type, const Shape& x, const Shape& taps) {
    Extents extents;
    for (std::size_t axis = 0; axis < x.rank(); ++axis)
        extents.push_back(taps[axis] == 1 ? x[axis]
                                          : algorithms::quick_length(type, x[axis] + taps[axis] - 1));
    return Shape(extents);
}

Term by_fft(const Term& x, const Term& taps, Edge edge) {
    const ElementType type =
        algorithms::has_doubles(type_of(x)) ? ElementType::complex128 : ElementType::complex64;
    const Shape shape = padded_for_fft(type, x.shape(), taps.shape());
    const Offsets back = reach_of(taps.shape());
    std::vector<Margins> around(shape.rank());
    std::vector<Margins> after(shape.rank());
    for (std::size_t axis = 0; axis < shape.rank(); ++axis) {
        if (taps.shape()[axis] == 1) continue;
        around[axis] = {back[axis], static_cast<std::int64_t>(shape[axis] - x.shape()[axis]) - back[axis]};
        after[axis].after = static_cast<std::int64_t>(shape[axis] - taps.shape()[axis]);
    }
    const auto along_each_axis = [&](Term z, bool is_inverse) {
        for (std::size_t axis = 0; axis < shape.rank(); ++axis)
            z = taps.shape()[axis] > 1 ? algorithms::transformed(z, axis, is_inverse) : z;
        return z;
    };
    const Term zero(0, type);
    const Term spectrum = along_each_axis(pad(cast_to(type, x), around, edge, zero), false);
    Term result = along_each_axis(
        spectrum * along_each_axis(pad(cast_to(type, taps), after, Edge::zero, zero), false), true);
    for (std::size_t axis = 0; axis < shape.rank(); ++axis)
        result = part_of(result, axis, static_cast<std::int64_t>(taps.shape()[axis] - 1), x.shape()[axis]);
    return type == type_of(x) ? result : Term(Operation::real, type_of(x), {result});
}

bool is_finite(const Term& x) {
    return count(either(mask_by(Operation::isnan, {x}), mask_by(Operation::isinf, {x}))) == 0;
}

/// For each element of x. It is infinite if the padded array would be too large.
double cost_by_fft(const Shape& x, const Shape& taps) {
    double size = 1;
    double bits = 0;
    for (std::size_t axis = 0; axis < x.rank(); ++axis) {
        const double length = static_cast<double>(x[axis] + taps[axis] - 1) *
                              (taps[axis] > 1 ? 1.4 : 1);  // About what quick_length() adds.
        size *= length;
        bits += taps[axis] > 1 ? std::log2(length) : 0;
    }
    return 4 * size < Shape::max_size ? cost_of_fft_bit * bits * size / static_cast<double>(x.size())
                                      : std::numeric_limits<double>::infinity();
}

Term convolved(const Term& x, const Term& taps, Edge edge) {
    const ElementType type = type_of(x);
    const Extents extents = extents_of(taps.shape());
    const auto directly = static_cast<double>(taps.shape().size());
    const bool has_choice = (algorithms::is_real(type) || is_complex(type)) &&
                            directly * static_cast<double>(x.shape().size()) >= worth_waiting;
    const double by_axes = std::accumulate(
        extents.begin(), extents.end(), 0.0,
        [](double sum, std::size_t extent) { return sum + static_cast<double>(extent) + cost_of_pass; });
    if (has_choice && !is_complex(type) && by_axes < directly && std::ranges::count(extents, 1U) == 0) {
        if (const auto factors =
                type == ElementType::float32 ? factors_of<float>(taps) : factors_of<double>(taps))
            return std::accumulate(factors->begin(), factors->end(), x,
                                   [edge](const Term& so_far, const Term& line) {
                                       return convolved(algorithms::stored(so_far), line, edge);
                                   });
    }
    // The FFT would spread an infinity or a NaN over all the result.
    if (has_choice && cost_by_fft(x.shape(), taps.shape()) < directly) {
        Term result = algorithms::stored(by_fft(x, taps, edge));
        if (is_finite(result)) return result;
    }
    return direct(x, taps, edge, reach_of(taps.shape()));
}

}  // namespace

Array convolve(const Term& x, const Term& taps, Edge edge) try {
    const algorithms::Job job("convolve", {x, taps});
    if (x.shape().rank() != taps.shape().rank() || x.shape().rank() > 3 || taps.shape().size() == 0) {
        fail(Errc::shape_mismatch, "convolve cannot take shapes ", to_string(x.shape()), " and ",
             to_string(taps.shape()), "; it takes an array of 1 to 3 axes, and some taps with as many axes");
    }
    return convolved(algorithms::stored(x), algorithms::stored(taps), edge).evaluate();
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
