// A length whose prime factors are small takes a pass for each. Any other becomes a convolution, by
// Bluestein's method.
#include "algorithms/fft.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include <fragpu/detail/views.hpp>

#include "algorithms/fft_of_floats.hpp"
#include "algorithms/phases.hpp"
#include "array/axes.hpp"
#include "array/fusion.hpp"
#include "array/remap.hpp"
#include "array/slices.hpp"
#include "array/terms.hpp"
#include "steps/own_kernel.hpp"
#include "support/text.hpp"

namespace fragpu::algorithms {
namespace {

using detail::Operation;
using detail::Term;

/// Whose product is `length`, if they are all small.
std::optional<std::vector<std::size_t>> radices_of(std::size_t length) {
    std::vector<std::size_t> radices;
    for (const std::size_t radix : {4U, 2U, 3U, 5U, 7U, 11U, 13U}) {
        for (; length % radix == 0; length /= radix) radices.push_back(radix);
    }
    return length == 1 ? std::optional(radices) : std::nullopt;
}

Term by_passes(const Term& z, std::size_t axis, bool is_inverse, const std::vector<std::size_t>& radices) {
    Device& device = *z.device();
    const ElementType type = type_of(z);
    const std::size_t n = z.shape()[axis];
    const ArrayData roots = roots_of_unity(device, type, n);
    ArrayData x = values_of(z);
    x.shape = detail::Lines(z.shape(), axis).shape();
    std::size_t done = 1;
    for (const std::size_t radix : radices) {
        const double scale = is_inverse && done * radix == n ? 1 / static_cast<double>(n) : 1;
        OwnKernel pass(device, "fft_pass.glsl", type);
        // Emulated doubles take too long to compile for their loop to be unrolled.
        is_emulated(device, type) ? pass.number("radix", radix) : pass.define("radix", radix);
        pass.array("x", x)
            .array("roots", roots)
            .number("n", n)
            .number("done", done)
            .number("direction", is_inverse ? -1 : 1);
        x = pass.number("scale", scale, to_string(detail::part_type(type))).make_lines(x.shape);
        done *= radix;
    }
    x.shape = z.shape();
    return Term(make_array(z.device(), std::move(x)));
}

Term conjugate(const Term& z) { return {Operation::conj, type_of(z), {z}}; }

/// A table as a term that lies along one axis of `like`.
Term laid_along(ArrayData table, const Term& like, std::size_t axis) {
    detail::Extents extents(like.shape().rank(), 1);
    extents[axis] = table.shape.size();
    table.shape = Shape(extents);
    return Term(make_array(like.device(), std::move(table)));
}

Term padded_to(const Term& z, std::size_t axis, std::size_t length) {
    std::vector<detail::Margins> margins(z.shape().rank());
    margins[axis].after = static_cast<std::int64_t>(length - z.shape()[axis]);
    return pad(z, margins, Edge::zero, Term(0, type_of(z)));
}

/// A texel must not be in two lines, so an odd number of them gets one more.
Term quickly(const Term& z, std::size_t axis, bool is_inverse) {
    const detail::Lines lines(z.shape(), axis);
    if (lines.inner == 1 || lines.inner % 2 == 0)
        return Term(make_array(z.device(), by_quick_passes(*z.device(), values_of(z), lines, is_inverse)));
    const Term even = padded_to(refolded(z, lines.shape()), 2, lines.inner + 1);
    return refolded(part_of(quickly(even, 1, is_inverse), 2, 0, lines.inner), z.shape());
}

/// With chirp(k) = exp(-pi i k^2 / n), the transform is chirp times the convolution of z chirp with 1 /
/// chirp.
Term by_convolution(const Term& z, std::size_t axis) {
    Device& device = *z.device();
    const ElementType type = type_of(z);
    const std::size_t n = z.shape()[axis];
    const std::size_t length = quick_length(type, 2 * n - 1);
    const ArrayData chirp = device.tables().get(concat("chirp ", to_string(type), n), [&] {
        return phases(device, type, n, [n](std::uint64_t k) { return centred(k * k, std::uint64_t{2} * n); });
    });
    const ArrayData response = device.tables().get(concat("response ", to_string(type), n), [&] {
        const Term taps = conjugate(Term(make_array(z.device(), chirp)));
        const std::array halves = {padded_to(taps, 0, length - (n - 1)),
                                   part_of(taps, 0, static_cast<std::int64_t>(n - 1), n - 1, -1)};
        return values_of(transformed(concatenate(halves, 0), 0, false));
    });
    const Term weights = laid_along(chirp, z, axis);
    const Term spectrum =
        transformed(padded_to(z * weights, axis, length), axis, false) * laid_along(response, z, axis);
    return part_of(transformed(spectrum, axis, true), axis, 0, n) * weights;
}

}  // namespace

Term transformed(const Term& z, std::size_t axis, bool is_inverse) {
    const std::size_t n = z.shape()[axis];
    if (z.shape().size() == 0 || n == 1) return z;
    if (type_of(z) == ElementType::complex64 && has_quick_passes(*z.device(), {z.shape(), axis}))
        return quickly(z, axis, is_inverse);
    if (const auto radices = radices_of(n)) return by_passes(z, axis, is_inverse, *radices);
    if (!is_inverse) return by_convolution(z, axis);
    return conjugate(by_convolution(conjugate(z), axis)) / Term(n, type_of(z));
}

std::size_t quick_length(ElementType type, std::size_t least) {
    if (type == ElementType::complex64) return Shape(std::bit_ceil(std::uint64_t{least})).size();
    std::uint64_t best = UINT64_MAX;
    for (const std::uint64_t odd : {1U, 3U, 5U})
        best = std::min(best, odd * std::bit_ceil(divide_up<std::uint64_t>(least, odd)));
    return Shape(best).size();
}

}  // namespace fragpu::algorithms
