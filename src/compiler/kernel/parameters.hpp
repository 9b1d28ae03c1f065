#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <fragpu/signature.hpp>

#include "compiler/kernel/types.hpp"
#include "compiler/syntax/source.hpp"

namespace fragpu::compiler {

struct Parameter : Signature::Parameter {
    Type value_type{};  ///< Of a value as it is passed, or of what a read of an array gives.

    /// It differs for a pair, such as a complex, which is passed as a vector.
    Type type_in_kernel() const;

    bool is_array() const { return element.has_value(); }

    /// 1 means a flat index over any shape.
    std::size_t rank() const { return extents.size(); }
};

inline constexpr std::size_t max_parameter_list_bytes = 16 * 1024;

/// Parses a list such as "float dt, const int taps, wrap int cells[rows][]".
std::vector<Parameter> parse_parameters(const Source& source);

/// As it would be written in a list.
std::string to_string(const Parameter& parameter);

}  // namespace fragpu::compiler
