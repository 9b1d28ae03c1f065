// Reductions along the last axis in compute groups, each of which keeps a few whole rows in registers.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "algorithms/fold.hpp"
#include "array/axes.hpp"

namespace fragpu::algorithms {

/// One reduction of every row.
struct RowFold {
    Fold fold;
    bool is_mean = false;  ///< What it joins is divided by the row's length.

    bool operator==(const RowFold& other) const {
        return fold.combine.text == other.fold.combine.text && is_mean == other.is_mean;
    }
};

/// One pass that makes several folds of each row in turn, and may then store a row of a *reader*. They have
/// one type. A fold joins its elements in the same order whatever shares its pass.
class RowPass {
public:
    /// With a reader, they take the four images that ES 3.1 promises.
    static constexpr std::size_t max_folds = 3;

    static bool suits(Device& device, ElementType type, const detail::Lines& lines, const Fold& fold);
    /// Of lines that suit a fold.
    static bool suits_reader(const detail::Lines& lines);

    // In the GLSL of `x`, the bits of an earlier fold's result, and of the texel that that fold joined.
    static std::string row_value(std::size_t fold);
    static std::string kept_texel(std::size_t fold);

    /// For each fold and then for the reader, `x` gives an `x_texel<k>`, and `outputs` has an array.
    static void run(Device& device, const Source& x, const detail::Lines& lines,
                    std::span<const RowFold> folds, std::span<const ArrayData> outputs);
};

}  // namespace fragpu::algorithms
