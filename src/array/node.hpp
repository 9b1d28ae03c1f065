// The trees of expressions.
//
// Every node has the root's shape, or one element. Views and broadcasts have no node of their own: they are
// pushed down to the leaves, where an `array` becomes a `gather` of it at some `places`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <fragpu/detail/term.hpp>

#include "array/snapshot.hpp"
#include "steps/step.hpp"

namespace fragpu::detail {

// A larger tree has some of its operands run first. That leaves texture units for an algorithm's own arrays,
// and bounds the time to compile and the depth of all recursion.
inline constexpr std::size_t max_term_arrays = 12;
inline constexpr std::size_t max_term_weight = 64;

/// A linear function of an element's indices, such as its place in another array.
struct Places {
    std::int64_t offset = 0;
    std::array<std::int64_t, Shape::max_rank> strides{};

    bool operator==(const Places&) const = default;

    /// Each element's flat index.
    static Places of(const Shape& shape);
};

struct Node {
    Operation operation = Operation::number;
    ElementType type = ElementType::float32;
    Shape shape{1};
    std::shared_ptr<Device> device{};  ///< A number has none.

    std::vector<Term> operands{};
    std::shared_ptr<Snapshot> array{};  ///< Of an `array`; or of a `gather`, whose operand has flat indices.
    algorithms::Bits number{};
    Places places{};  ///< Its strides are 0 along axes of one element.

    // What the shader for the whole subtree takes. Term's constructor works these out.
    std::size_t weight = 0;                 ///< Roughly, its operations.
    std::vector<const Snapshot*> arrays{};  ///< Each once.
    /// It has emulated doubles, a function of doubles such as `sin`, or the like. Those take long to compile.
    bool is_bulky = false;

    bool is_array() const { return operation == Operation::array; }
};

}  // namespace fragpu::detail
