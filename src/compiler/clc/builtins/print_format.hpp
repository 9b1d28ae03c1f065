#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "compiler/clc/types.hpp"

namespace fragpu::compiler::clc {

/// One call of `printf`, checked.
struct PrintFormat {
    /// Text, and then perhaps one conversion.
    struct Piece {
        std::string text{};
        std::string conversion{};  ///< As C's printf takes it for one lane. Empty if there is none.
        Type type{};               ///< Of the argument.
    };

    std::vector<Piece> pieces{};
};

/// What the call writes, given the operands of its Op::print.
std::string printed(const PrintFormat& format, std::span<const std::uint32_t> words);

}  // namespace fragpu::compiler::clc
