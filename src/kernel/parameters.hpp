#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <fragpu/element.hpp>

#include "kernel/source.hpp"
#include "support/value_type.hpp"

namespace fragpu::kernel {

/// What a read outside an array gives.
enum class Edge { zero, wrap, clamp };

struct Parameter {
    enum class Kind { uniform, constant, array };

    Kind kind = Kind::uniform;
    std::string name;
    std::size_t offset = 0;  ///< Of the name, in the list.
    std::string type_name;

    ValueType value_type;  ///< Of a uniform or a constant.

    // Of an array:
    ElementType element_type = ElementType::float32;
    std::size_t rank = 0;  ///< 1 means a flat index over any shape.
    Edge edge = Edge::zero;

    bool is_array() const { return kind == Kind::array; }
    bool is_f64() const { return type_name == "f64"; }
};

inline constexpr std::size_t max_parameter_list_bytes = 16 * 1024;

/// Parses a list such as "float dt, const int taps, wrap int cells[][]".
std::vector<Parameter> parse_parameters(const Source& source);

/// As it would be written in a list.
std::string to_string(const Parameter& parameter);

}  // namespace fragpu::kernel
