#include "cli/broadcast.hpp"

#include "array/axes.hpp"
#include "support/fail.hpp"

namespace fragpu::cli {
namespace {

/// An edge mode says what is outside an array. And a flat index suits another number of axes, if the size is
/// the same.
bool needs_results_shape(const Parameter& array, const Expression& expression, const Extents& result) {
    if (!array.element || !array.qualifier.empty() || expression.reads_in_step(array.name) == 0) return false;
    const bool is_flat = expression.calls()[array.name] == 1;
    const bool is_reshaped = is_flat && array.extents.size() != result.size() &&
                             shape_of(array.extents).size() == shape_of(result).size();
    return array.extents != result && !is_reshaped;
}

/// Each extent that is missing or 1 becomes the other's.
Extents grown(Extents extents, const Extents& other) {
    if (other.size() > extents.size()) extents.insert(extents.begin(), other.size() - extents.size(), 1);
    for (std::size_t back = 1; back <= other.size(); ++back) {
        if (extents[extents.size() - back] == 1) extents[extents.size() - back] = other[other.size() - back];
    }
    return extents;
}

}  // namespace

void plan_broadcasts(const Expression& expression, bool has_shape_flag, Job& job) {
    Extents& result = job.result_extents;
    for (const Parameter& array : job.parameters) {
        if (!has_shape_flag && job.feeds.empty() && needs_results_shape(array, expression, result))
            result = grown(result, array.extents);
    }
    for (Parameter& array : job.parameters) {
        if (!needs_results_shape(array, expression, result)) continue;
        const std::string shapes = concat("'", array.name, "' has shape ", as_tuple(array.extents),
                                          " and the result ", as_tuple(result));
        const bool fits = detail::broadcasts_to(shape_of(array.extents), shape_of(result));
        if (fits && expression.reads_in_step(array.name) < expression.uses(array.name))
            fail(Errc::shape_mismatch, shapes,
                 ", so it broadcasts, but it is also used otherwise; give the file again under another name");
        if (!fits && !has_shape_flag)
            fail(Errc::shape_mismatch, shapes,
                 ", which do not broadcast: counted from the last axis, extents must be equal or 1; to read "
                 "it as it is, give --shape");
        if (fits) array.extents = result;
        if (!fits)
            job.warnings.push_back(shapes + (shape_of(array.extents).size() == shape_of(result).size()
                                                 ? "; their rows do not line up"
                                                 : "; reads outside an array give 0"));
    }
}

}  // namespace fragpu::cli
