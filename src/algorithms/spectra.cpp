// The public transforms, with NumPy's conventions.
#include <array>

#include <fragpu/detail/signal.hpp>
#include <fragpu/detail/views.hpp>

#include "algorithms/fft.hpp"
#include "array/axes.hpp"
#include "array/job.hpp"
#include "array/slices.hpp"
#include "array/terms.hpp"
#include "support/fail.hpp"

namespace fragpu::detail {

Array fft(std::string_view call, const Term& z, std::int64_t axis, bool is_inverse) try {
    const algorithms::Job job(call, {z});
    return algorithms::transformed(z, filled_axis(call, z.shape(), axis), is_inverse).evaluate();
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Array fft2(std::string_view call, const Term& z, bool is_inverse) try {
    const algorithms::Job job(call, {z});
    const std::array axes = {filled_axis(call, z.shape(), -2), filled_axis(call, z.shape(), -1)};
    return algorithms::transformed(z, axes, is_inverse).evaluate();
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Array rfft(std::string_view call, const Term& z, std::int64_t axis) try {
    const algorithms::Job job(call, {z});
    const std::size_t at = filled_axis(call, z.shape(), axis);
    return part_of(algorithms::transformed(z, at, false), at, 0, z.shape()[at] / 2 + 1).evaluate();
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Array irfft(std::string_view call, const Term& z, std::optional<std::int64_t> length, std::int64_t axis) try {
    const algorithms::Job job(call, {z});
    const std::size_t at = filled_axis(call, z.shape(), axis);
    const auto given = static_cast<std::int64_t>(z.shape()[at]);
    const std::int64_t n = length.value_or(2 * (given - 1));
    if (n < 1 || n / 2 + 1 != given) {
        fail(Errc::shape_mismatch, call, ": axis ", at, " of shape ", to_string(z.shape()),
             " is the spectrum of ", given > 1 ? concat(2 * given - 2, " or ") : "", 2 * given - 1,
             " numbers, not of ", n, "; the length comes before the axis");
    }
    const Term mirrored(Operation::conj, type_of(z),
                        {part_of(z, at, n - given, static_cast<std::size_t>(n - given), -1)});
    const Term whole = concatenate(std::array{z, mirrored}, static_cast<std::int64_t>(at));
    return Term(Operation::real, part_type(type_of(z)), {algorithms::transformed(whole, at, true)})
        .evaluate();
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Array irfft2(const Term& z, const std::optional<Shape>& shape) try {
    const Shape own = z.node().shape;
    const std::size_t rows = own[checked_axis("irfft2", own, -2)];
    if (shape && shape->rank() > 1 && (*shape)[shape->rank() - 2] != rows)
        fail(Errc::shape_mismatch, "irfft2: shape ", to_string(own), " is not the spectrum of shape ",
             to_string(*shape));
    const auto length = shape ? std::optional(whole((*shape)[shape->rank() - 1])) : std::nullopt;
    return irfft("irfft2", Term(fft("irfft2", z, -2, true)), length, -1);
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
