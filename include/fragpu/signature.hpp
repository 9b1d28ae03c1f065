#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <fragpu/element.hpp>

namespace fragpu {

/// What a read outside an array gives: zero, the element from the other side, or the nearest one.
enum class Edge { zero, wrap, clamp };

/// What a program takes and gives, from GPUProgram::signature().
struct Signature {
    struct Parameter {
        std::string name;
        std::string type;  ///< As the list spells it; for an array, its elements'.
        bool is_const = false;

        // Of an array:
        std::optional<ElementType> element{};
        /// What each pair of brackets holds: nothing, a name or a number.
        std::vector<std::string> extents{};
        Edge edge = Edge::zero;
    };

    struct Result {
        std::string name;  ///< Empty for a returned value.
        std::string type;  ///< As the kernel spells it.
        /// The element type that matches `type`. A narrower one can hold the result too: uint8 for a uint.
        ElementType element;
    };

    std::vector<Parameter> parameters;
    /// How many indices `gpu` takes. A single one is flat, and suits a result of any shape.
    std::size_t indices = 1;
    std::vector<Result> results;
};

}  // namespace fragpu
