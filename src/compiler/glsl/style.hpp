#pragma once

#include <fragpu/options.hpp>

#include "compiler/target.hpp"

namespace fragpu::compiler {

/// How a shader keeps the driver from rewriting its float arithmetic.
enum class FloatOrder {
    free,     ///< It does not.
    precise,  ///< Every variable is `precise`, so we fuse products with sums ourselves.
    fenced,   ///< Operands pass through an operation on their bits, where that matters.
};

/// How IR is printed.
struct Style {
    FloatOrder order = FloatOrder::free;
    bool may_fuse = true;
    bool soft_doubles = false;  ///< A double is a uvec2.
    Precision precision = Precision::high;
};

inline Style style_for(const Target& target, Math math = Math::accurate, bool says_precise = false) {
    const FloatOrder kept =
        target.has_precise() && !target.float_fences ? FloatOrder::precise : FloatOrder::fenced;
    return {math == Math::fast && !says_precise ? FloatOrder::free : kept, !says_precise, !target.doubles};
}

}  // namespace fragpu::compiler
