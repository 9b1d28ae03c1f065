// What the scatters share.
#pragma once

#include <string_view>

#include "algorithms/sort.hpp"
#include "array/fusion.hpp"
#include "array/job.hpp"

namespace fragpu::algorithms {

/// The arguments of a scatter into an array of some shape. If the values have a row of that array for each
/// index, the indices choose rows. Otherwise they are flat, and the values broadcast to their shape.
class ByIndex {
public:
    /// Where a mask of the indices' shape is false, the index is ignored.
    ByIndex(const Job& job, std::string_view call, const Term& values, const Term& indices,
            const Shape& shape, const Term* mask = nullptr);

    /// Gives the result a verdict on the indices.
    void check(const ArrayData& result) const;

    Keyed pairs;  ///< A flat index for each value.

private:
    Device& device_;
    std::string_view call_;
    ArrayData indices_;
    std::size_t limit_;
    bool has_rows_;
};

/// The flat indices of all the elements of some rows, with a row for each.
Term indices_in_rows(const Term& rows, std::size_t width);

/// Of equal keys the last wins. One that is outside the shape is ignored.
ArrayData scattered(Device& device, const Keyed& input, const Shape& shape, const Bits& fill);

/// For each index, the last of the values that have it as their sorted key.
ArrayData segment_ends(Device& device, const Keyed& segments, const Shape& shape, const Bits& fill);

}  // namespace fragpu::algorithms
