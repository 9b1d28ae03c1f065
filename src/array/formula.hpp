#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <fragpu/detail/term.hpp>

#include "compiler/kernel/lone_expression.hpp"

namespace fragpu::algorithms {

/// What an expression does to one element, without its arrays and numbers. Expressions with equal formulas
/// share a shader.
struct Formula {
    /// One with no operands is an argument.
    struct Line {
        detail::Operation operation;
        ElementType type;
        std::uint8_t operand_count = 0;
        std::array<std::uint8_t, 3>
            operands{};  ///< Earlier lines. A tree is small enough for bytes; see term.cpp.
    };

    std::vector<Line> lines;  ///< The last is the result.

    /// It differs for any two formulas.
    std::string key() const;

    /// One line's value in the kernel language, as a function of the arguments up to that line.
    compiler::LoneExpression function(std::string name, std::size_t line) const;
};

}  // namespace fragpu::algorithms
