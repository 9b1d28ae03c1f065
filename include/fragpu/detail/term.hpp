// The untyped core of Expression. Not part of the public interface.
#pragma once

#include <initializer_list>
#include <memory>

#include <fragpu/detail/array.hpp>
#include <fragpu/detail/value.hpp>
#include <fragpu/element.hpp>
#include <fragpu/shape.hpp>

namespace fragpu::detail {

struct Node;

// clang-format off
enum class Operation {
    array, number, places, gather,  // The leaves; see src/array/node.hpp.
    cast, where,
    add, subtract, multiply, multiply_high, divide, remainder, negate,
    bit_and, bit_or, bit_xor, bit_not, shift_left, shift_right,
    equal, not_equal, less, less_equal, greater, greater_equal, logical_and, logical_or, logical_not, isnan, isinf,
    min, max, abs, floor, ceil, trunc, round, sqrt, real, imag, conj, make_complex, component,
    exp, exp2, log, log2, pow, sin, cos, tan, asin, acos, atan, atan2, sinh, cosh, tanh, arg,
};
// clang-format on

/// An immutable tree of operations on arrays and numbers. It holds the arrays' values as they were.
class Term {
public:
    Term() = default;

    /// Throws Errc::empty_handle if the array is empty.
    explicit Term(const Array& array);

    /// Throws Errc::type_mismatch unless the type can hold the number.
    Term(Number number, ElementType type);

    /// One element of any type, which counts as a number.
    explicit Term(HostView element);

    explicit Term(Node node);

    /// Throws unless the operands' shapes broadcast, and they are of one GPU.
    Term(Operation operation, ElementType result, std::initializer_list<Term> operands);

    /// Throws Errc::empty_handle if the term is empty.
    const Node& node() const;

    /// That of an empty array if the term is empty.
    Shape shape() const noexcept;
    std::shared_ptr<Device> device() const;
    Array evaluate() const;

private:
    std::shared_ptr<const Node> node_;
};

/// The comparison that says the same when its operands change places.
Operation mirrored(Operation comparison);

/// The mask that comparing the integers as doubles would give. It needs no doubles on the device.
Term compare_integers(Operation comparison, const Term& integers, double number);

/// Integers as int32, or as uint32 if they are that. One that does not fit becomes the nearest that does.
Term narrowed_indices(const Term& integers);

/// Replaces the array's values with the term's. Throws Errc::shape_mismatch if its size would change.
void update(Array& array, const Term& values);

}  // namespace fragpu::detail
