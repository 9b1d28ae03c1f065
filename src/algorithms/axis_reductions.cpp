// The reductions that take an axis.
#include "algorithms/deferred_folds.hpp"
#include "algorithms/fold.hpp"
#include "array/axes.hpp"
#include "array/job.hpp"
#include "array/remap.hpp"
#include "array/terms.hpp"
#include "compiler/kernel/types.hpp"
#include "support/fail.hpp"

namespace fragpu::detail {
namespace {

using algorithms::deferred_fold;
using algorithms::Fold;
using algorithms::Job;
using algorithms::Reuse;

/// A reduction's result with its axis back, so that it broadcasts.
Term beside(const Job& job, ArrayData result, const Term& x, std::size_t axis) {
    result.shape = with_extent(x.shape(), axis, 1);
    return Term(job.result(std::move(result)));
}

ArrayData extremes(const Job& job, const Term& x, std::size_t axis, Extreme which) {
    return folded(job.device(), x, axis, Fold::extreme(job.device(), type_of(x), which));
}

/// Whether the fold can wait for the next call. If not, what was waiting has been launched.
bool can_wait(const Job& job, const Term& x, std::size_t axis, const Fold& fold) {
    if (algorithms::RowPass::suits(job.device(), type_of(x), Lines(x.shape(), axis), fold)) return true;
    job.device().launch_deferred();
    return false;
}

ArrayData means(const Job& job, const Term& x, std::size_t axis, Reuse reuse = Reuse::never) {
    const Fold sum = Fold::sum(job.device(), type_of(x));
    if (can_wait(job, x, axis, sum)) return deferred_fold(job.device(), x, axis, {sum, true}, reuse);
    const Term sums(job.result(algorithms::axis_sum(job.device(), x, axis)));
    return algorithms::values_of(sums / Term(x.shape()[axis], type_of(x)));
}

}  // namespace

Array sum_along(std::string_view call, const Term& x, std::int64_t axis) try {
    const Job job(call, {x}, Device::Call::keep_deferred);
    const std::size_t at = checked_axis(call, x.shape(), axis);
    const Fold fold = Fold::sum(job.device(), type_of(x));
    return job.result(can_wait(job, x, at, fold) ? deferred_fold(job.device(), x, at, {fold})
                                                 : algorithms::axis_sum(job.device(), x, at));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Array extreme_along(std::string_view call, const Term& x, Extreme which, std::int64_t axis) try {
    const Job job(call, {x}, Device::Call::keep_deferred);
    const std::size_t at = filled_axis(call, x.shape(), axis);
    const Fold fold = Fold::extreme(job.device(), type_of(x), which);
    return job.result(can_wait(job, x, at, fold) ? deferred_fold(job.device(), x, at, {fold})
                                                 : folded(job.device(), x, at, fold));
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
    const Job job("mean", {x}, Device::Call::keep_deferred);
    return job.result(means(job, x, checked_axis("mean", x.shape(), axis)));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Array variance_along(const Term& x, std::int64_t axis) try {
    const Job job("variance", {x}, Device::Call::keep_deferred);
    const std::size_t at = checked_axis("variance", x.shape(), axis);
    const Term deviations = x - beside(job, means(job, x, at, Reuse::if_last), x, at);
    if (!is_complex(type_of(x))) return job.result(means(job, deviations * deviations, at));
    const Term re(Operation::real, part_type(type_of(x)), {deviations});
    const Term im(Operation::imag, part_type(type_of(x)), {deviations});
    return job.result(means(job, re * re + im * im, at));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
