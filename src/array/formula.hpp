#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <fragpu/detail/term.hpp>

#include "compiler/kernel/library.hpp"

namespace fragpu::algorithms {

/// What an expression does to one element, without its arrays and numbers. Expressions with equal formulas
/// share a shader.
struct Formula {
    /// Operation::array and Operation::number stand for the formula's next argument.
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

    /// A byte is a u32 in the function.
    compiler::ir::Function to_ir(std::string name, compiler::Library& library) const;
};

}  // namespace fragpu::algorithms
