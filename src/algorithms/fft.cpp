// A length whose prime factors are small takes a pass for each. Any other becomes a convolution, by
// Bluestein's method.
#include "algorithms/fft.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>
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

using detail::Lines;
using detail::Operation;
using detail::Term;

/// Whose product is `length`, if they are all small; or else none.
std::vector<std::size_t> radices_of(std::size_t length) {
    std::vector<std::size_t> radices;
    for (const std::size_t radix : {4U, 2U, 3U, 5U, 7U, 11U, 13U}) {
        for (; length % radix == 0; length /= radix) radices.push_back(radix);
    }
    return length == 1 ? radices : std::vector<std::size_t>();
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

bool has_quick_passes(const Term& z, const Lines& lines) {
    Device& device = *z.device();
    return type_of(z) == ElementType::complex64 && std::has_single_bit(lines.length) && lines.length > 1 &&
           (Step::has_groups(device) || fits_fft_in_layers(device, lines));
}

bool has_whole_texels(const Lines& lines) { return lines.inner == 1 || lines.inner % 2 == 0; }

Term by_quick_passes(const Term& z, std::span<const Lines> axes, bool is_inverse) {
    Device& device = *z.device();
    if (!Step::has_groups(device))
        return Term(make_array(z.device(), fft_in_layers(device, values_of(z), axes, is_inverse)));
    ArrayData x = values_of(z);
    for (const Lines& lines : axes) x = fft_in_groups(device, std::move(x), lines, is_inverse);
    return Term(make_array(z.device(), std::move(x)));
}

/// A texel must not be in two lines, so an odd number of them gets one more.
Term quickly(const Term& z, const Lines& lines, bool is_inverse) {
    if (has_whole_texels(lines)) return by_quick_passes(z, std::array{lines}, is_inverse);
    const Term even = padded_to(refolded(z, lines.shape()), 2, lines.inner + 1);
    return refolded(part_of(quickly(even, {even.shape(), 1}, is_inverse), 2, 0, lines.inner), z.shape());
}

/// The length of the transforms that quick passes should make first, of every so many points; or 1.
std::size_t quick_factor(const Term& z, const Lines& lines) {
    constexpr std::size_t least_worthwhile = 16;
    const std::size_t twos = std::size_t{1} << bits_in(lines.length);
    const std::size_t factor = lines.inner % 2 == 0 ? twos : twos / 2;  // An even number of lines is left.
    if (factor < least_worthwhile) return 1;
    const Shape folded(lines.outer, factor, lines.length / factor * lines.inner);
    return has_quick_passes(z, {folded, 1}) ? factor : 1;
}

Term by_passes(const Term& z, const Lines& lines, bool is_inverse) {
    Device& device = *z.device();
    const ElementType type = type_of(z);
    const std::size_t n = lines.length;
    const std::size_t factor = quick_factor(z, lines);
    const Shape folded(lines.outer, factor, n / factor * lines.inner);
    const ArrayData roots = roots_of_unity(device, type, n);
    ArrayData x = values_of(factor > 1 ? quickly(z, {folded, 1}, is_inverse) : z);
    x.shape = lines.shape();
    std::size_t done = factor;
    for (const std::size_t radix : radices_of(n / factor)) {
        const bool is_interleaved = done == factor;  // As the quick passes leave their transforms.
        const double scale =
            is_inverse && done * radix == n ? static_cast<double>(factor) / static_cast<double>(n) : 1;
        OwnKernel pass(device, "fft_pass.glsl", type);
        // Emulated doubles take too long to compile for their loop to be unrolled.
        is_emulated(device, type) ? pass.number("radix", radix) : pass.define("radix", radix);
        pass.array("x", x)
            .array("roots", roots)
            .number("n", n)
            .number("done", done)
            .number("transform_step", is_interleaved ? 1 : done)
            .number("point_step", is_interleaved ? n / done : 1)
            .number("direction", is_inverse ? -1 : 1);
        x = pass.number("scale", scale, to_string(detail::part_type(type))).make_lines(x.shape);
        done *= radix;
    }
    x.shape = z.shape();
    return Term(make_array(z.device(), std::move(x)));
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
    const Lines lines(z.shape(), axis);
    if (has_quick_passes(z, lines)) return quickly(z, lines, is_inverse);
    if (!radices_of(n).empty()) return by_passes(z, lines, is_inverse);
    if (!is_inverse) return by_convolution(z, axis);
    return conjugate(by_convolution(conjugate(z), axis)) / Term(n, type_of(z));
}

Term transformed(Term z, std::span<const std::size_t> axes, bool is_inverse) {
    std::vector<Lines> quick;
    for (const std::size_t axis : axes) {
        const Lines lines(z.shape(), axis);
        if (has_quick_passes(z, lines) && has_whole_texels(lines)) quick.push_back(lines);
    }
    if (z.shape().size() > 0 && quick.size() == axes.size()) return by_quick_passes(z, quick, is_inverse);
    for (const std::size_t axis : axes) z = transformed(z, axis, is_inverse);
    return z;
}

std::size_t quick_length(ElementType type, std::size_t least) {
    if (type == ElementType::complex64) return Shape(std::bit_ceil(std::uint64_t{least})).size();
    std::uint64_t best = UINT64_MAX;
    for (const std::uint64_t odd : {1U, 3U, 5U})
        best = std::min(best, odd * std::bit_ceil(divide_up<std::uint64_t>(least, odd)));
    return Shape(best).size();
}

}  // namespace fragpu::algorithms
