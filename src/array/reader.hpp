// The GLSL that fetches an expression's arguments, and applies its formula to them.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "array/formula.hpp"
#include "steps/function_writer.hpp"

namespace fragpu::algorithms {

/// All that the text follows from. Sizes, strides and numbers are uniforms.
struct Reader {
    /// Where one of the formula's arguments comes from. The uniforms of argument k are `number<k>`, or
    /// `offset<k>` and `strides<k>`.
    struct Argument {
        enum class Kind : char {
            number,
            one_element,
            array,
            own_texels,  ///< An array whose texels line up with those that the step writes.
            gather,      ///< At the indices that the formula's line `index` gives.
            // The rest have places. For the last axis of a view, the stride is compiled in if it is 1 or 0.
            places,
            contiguous_view,
            repeated_view,
            strided_view,
        };

        Kind kind;
        ElementType type;
        std::size_t input = 0;  ///< Its array is `array<input>`.
        std::size_t index = 0;
        /// A view takes the places of argument `leader`, plus `distance`. So neighbours share their fetches.
        std::size_t leader = 0;
        int distance = 0;
        /// Of a contiguous view. At the start of every texel of the expression, the leader's place is `phase`
        /// modulo `period`, which divides the array's lanes.
        int period = 1, phase = 0;

        bool has_places() const { return kind >= Kind::places; }
    };

    Formula formula{};
    std::vector<Argument> arguments{};
    /// Of the places, once axes that all views cross evenly are joined. They are the last of the four.
    std::size_t rank = 0;
    bool has_whole_rows = true;  ///< No texel of the expression is in two rows.
    bool gives_texels = true, gives_elements = true;
    /// If there are any, the text defines only `x_texel<k>(texel)` for each of these lines of one type.
    std::vector<std::size_t> results{};

    std::string key() const;

    /// Defines `x_texel(texel)` and `x_bits(index)`, or one of them, as input.glsl does for an array.
    std::string text(FunctionWriter& writer) const;
};

}  // namespace fragpu::algorithms
