#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <fragpu/options.hpp>

#include "cli/parameter.hpp"
#include "compiler/kernel/bare_expression.hpp"
#include "compiler/kernel/outline.hpp"

namespace fragpu::cli {

/// What errors call an expression, in place of a file name.
inline constexpr std::string_view expression_name = "expression";

/// Whether an expression has `name` without declaring it: i, row, col, or i0 to i3.
bool is_index_name(std::string_view name);

/// A kernel, as GPU::program() takes it.
struct KernelText {
    std::string source;
    ProgramOptions options;
};

/// An expression to compute for each element of a result. Its errors point into it.
class Expression {
public:
    /// `real` is the type of literals such as 0.1.
    Expression(std::string_view text, Scalar real) : bare_(expression_name, text, real) {}

    compiler::Calls calls() const { return compiler::calls_in(bare_.tokens()); }
    std::size_t uses(std::string_view name) const;

    /// How often it has `array(i)`, or `array(row, col)`.
    std::size_t reads_in_step(std::string_view array) const;

    /// Whether it makes a fourth component of its own, as `vec4(x(i).rgb, 0.5)` and `x(i).rgbr` do.
    bool sets_alpha() const;

    /// Its own type, before it is converted to the result's. Throws for every mistake in it.
    compiler::Type type(const std::vector<Parameter>& parameters, const compiler::Target& target) const;

    /// The kernel for a result of `rank` axes. Call type() first.
    KernelText kernel(ElementType result, std::size_t rank) const;

private:
    std::string head(std::string_view result, std::size_t rank) const;

    compiler::BareExpression bare_;
};

/// Throws unless the result can take every component of an expression's value.
void check_components(const compiler::Type& value, ElementType result);

/// An error's text, less any of the kernel that was made around an expression.
std::string without_generated_text(std::string_view message);

}  // namespace fragpu::cli
