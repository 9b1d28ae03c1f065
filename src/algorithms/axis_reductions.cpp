// The reductions that take an axis.
#include "algorithms/fold.hpp"
#include "array/axes.hpp"
#include "array/job.hpp"
#include "array/remap.hpp"
#include "array/terms.hpp"
#include "compiler/kernel/types.hpp"
#include "support/fail.hpp"

namespace fragpu::detail {
namespace {

using algorithms::Fold;
using algorithms::Job;

/// A reduction's result with its axis back, so that it broadcasts.
Term beside(const Job& job, ArrayData result, const Term& x, std::size_t axis) {
    result.shape = with_extent(x.shape(), axis, 1);
    return Term(job.result(std::move(result)));
}

ArrayData extremes(const Job& job, const Term& x, std::size_t axis, Extreme which) {
    return folded(job.device(), x, axis, Fold::extreme(job.device(), type_of(x), which));
}

Term means(const Job& job, const Term& x, std::size_t axis) {
    return Term(job.result(algorithms::axis_sum(job.device(), x, axis))) / Term(x.shape()[axis], type_of(x));
}

}  // namespace

Array sum_along(std::string_view call, const Term& x, std::int64_t axis) try {
    const Job job(call, {x});
    return job.result(algorithms::axis_sum(job.device(), x, checked_axis(call, x.shape(), axis)));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Array extreme_along(std::string_view call, const Term& x, Extreme which, std::int64_t axis) try {
    const Job job(call, {x});
    return job.result(extremes(job, x, filled_axis(call, x.shape(), axis), which));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

// An expression is stored, since two shaders need not round it alike.
Array arg_extreme_along(std::string_view call, const Term& term, Extreme which, std::int64_t axis) try {
    const Job job(call, {term});
    const std::size_t at = filled_axis(call, term.shape(), axis);
    const Term x = term.node().operation == Operation::gather ? term : algorithms::stored(term);
    Term is_best = is_equal(x, beside(job, extremes(job, x, at, which), x, at));
    if (compiler::value_type_of(type_of(x)).holds_reals())
        is_best = either(is_best, mask_by(Operation::isnan, {x}));
    const Term candidates = chosen(is_best, places_in(x.device(), x.shape(), along(at)), integer(INT32_MAX));
    return job.result(extremes(job, candidates, at, Extreme::least));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Array truth_along(std::string_view call, const Term& mask, Extreme which, std::int64_t axis) try {
    const Job job(call, {mask});
    const Term zero(0, ElementType::uint8);
    const Term found(job.result(extremes(job, mask, checked_axis(call, mask.shape(), axis), which)));
    return is_less(zero, found).evaluate();
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Array reduce_along(const Term& x, std::string_view operation, const Term& initial, std::int64_t axis) try {
    const Job job("reduce", {x});
    const std::size_t at = checked_axis("reduce", x.shape(), axis);
    return job.result(folded(job.device(), x, at,
                             Fold::custom(job.device(), type_of(x), operation, initial.node().number)));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Array mean_along(const Term& x, std::int64_t axis) try {
    const Job job("mean", {x});
    return means(job, x, checked_axis("mean", x.shape(), axis)).evaluate();
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Array variance_along(const Term& x, std::int64_t axis) try {
    const Job job("variance", {x});
    const std::size_t at = checked_axis("variance", x.shape(), axis);
    const Term deviations = x - beside(job, algorithms::values_of(means(job, x, at)), x, at);
    if (!is_complex(type_of(x))) return means(job, deviations * deviations, at).evaluate();
    const Term re(Operation::real, part_type(type_of(x)), {deviations});
    const Term im(Operation::imag, part_type(type_of(x)), {deviations});
    return means(job, re * re + im * im, at).evaluate();
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
