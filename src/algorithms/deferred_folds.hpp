// Reductions along the last axis wait for the next call. If that takes the same rows, or broadcasts their
// results back along them as a softmax or a normalisation does, they all share one pass over the array.
#pragma once

#include <cstddef>

#include "algorithms/row_pass.hpp"

namespace fragpu::algorithms {

/// Whether a result may be that of the last fold to be deferred, if that is the same one.
enum class Reuse : bool { never, if_last };

/// The result of a fold that suits a RowPass, which is yet to be launched. So it goes straight to the user,
/// or into another such fold. Throws if the work that gave one of x's arrays is known to have failed.
ArrayData deferred_fold(Device& device, const detail::Term& x, std::size_t axis, const RowFold& fold,
                        Reuse reuse = Reuse::never);

}  // namespace fragpu::algorithms
