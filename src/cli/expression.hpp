#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "cli/glsl_type.hpp"
#include "cli/parameter.hpp"
#include "cli/tokens.hpp"

namespace fragpu::cli {

/// Whether an expression has `name` without declaring it: i, row, col, or i0 to i3.
bool is_index_name(std::string_view name);

/// The kernel that computes an expression for each element of a result.
class ExpressionKernel {
public:
    /// The result has `rank` axes. `real` is the type of literals such as 0.1.
    ExpressionKernel(std::string expression, const std::vector<Parameter>& parameters, GlslType result,
                     std::size_t rank, Scalar real);

    const std::string& source() const { return source_; }

    /// The expression's own type, before it is converted to the result's. May be unknown.
    GlslType type() const { return type_; }

    /// Whether the expression has `array(i)`, or `array(row, col)`.
    bool reads_in_step(std::string_view array) const;

    /// Rewrites the library's errors about source() so that they show the expression as it was typed.
    std::string in_own_terms(std::string_view errors) const;

private:
    bool uses(std::string_view name) const;
    std::string head(GlslType result, std::size_t rank) const;

    std::string expression_;
    std::vector<Token> tokens_;
    GlslType type_;
    std::string source_;               ///< One line, so that a column alone locates an error.
    std::vector<std::size_t> starts_;  ///< Where each token's text, with its `before`, starts in source_.
};

}  // namespace fragpu::cli
