#pragma once

#include <string_view>
#include <vector>

#include "cli/glsl_type.hpp"
#include "cli/parameter.hpp"
#include "cli/tokens.hpp"

namespace fragpu::cli {

/// Makes an expression mean the same in every dialect, by filling in its tokens' `before` and `after`.
/// It spells out C's conversions between numbers, which GLSL ES lacks, and makes a literal such as 0.1
/// a `real`. `names` is all that the expression can see, its indices included.
///
/// Returns the expression's type, which is unknown if it rests on a function that is not known here.
/// Throws Errc::compile_failed for bad syntax, an undeclared name or a misused array.
GlslType promote(std::string_view expression, std::vector<Token>& tokens, const std::vector<Parameter>& names,
                 Scalar real);

}  // namespace fragpu::cli
