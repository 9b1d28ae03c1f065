#pragma once

#include <cstddef>
#include <cstdint>

#include "steps/step.hpp"

namespace fragpu::algorithms {

/// The edges of a histogram's bins, as numbers of the elements' own type, so that comparing with them is
/// exact.
struct BinEdges {
    ArrayData values;
    /// An element that equals an edge lies above it; but below it, from this edge on.
    std::size_t first_closed = 0;
};

/// NumPy's edges. Throws Errc::bad_argument unless there is a bin, and the range is finite and in order.
BinEdges bin_edges(Device& device, ElementType type, std::int64_t bins, double low, double high);

}  // namespace fragpu::algorithms
