// The formats of a kernel's printf.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "compiler/ir/ir.hpp"
#include "compiler/syntax/token.hpp"

namespace fragpu::compiler {

struct Format {
    /// A `%` with what follows it, and the argument that it takes.
    struct Field {
        std::string before;      ///< Plain text.
        std::string conversion;  ///< Such as "%8.3f".
        ir::Type type = ir::Type::none;
        std::size_t count = 1;  ///< A vector has several numbers.

        bool takes_reals() const;
    };

    std::vector<Field> fields;
    std::string end;

    /// How many 32-bit words its arguments have.
    std::size_t words() const;
};

/// Reads adjacent strings. The fields' types are left to the caller.
Format read_format(const Source& source, TokenSpan strings);

/// What a call writes, given its arguments' words.
std::string formatted(const Format& format, std::span<const std::uint32_t> words);

}  // namespace fragpu::compiler
