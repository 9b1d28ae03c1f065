// The operators and functions that make an Expression. Each works element by element.
//
// An operand is a GPUMemory, an Expression or a host number. A number takes the arrays' type; to an
// integer type it converts only if it is exact. Arrays have one type and one shape, except that an array
// of one element broadcasts. A mask is an array of uint8, in which any value but 0 is true.
#pragma once

#include <concepts>
#include <type_traits>

#include <fragpu/detail/operands.hpp>
#include <fragpu/expression.hpp>

namespace fragpu {

// clang-format off
#define FRAGPU_UNARY(name, operation, takes)                                                  \
    template <DeviceArray X>                                                                  \
    Expression<detail::ElementOf<X>> name(const X& x) {                                       \
        return detail::apply<detail::Takes::takes>(detail::Operation::operation, x);          \
    }
#define FRAGPU_BINARY(name, operation, takes)                                                 \
    template <class A, class B> requires detail::Operands<A, B>                               \
    Expression<detail::ElementOf<A, B>> name(const A& a, const B& b) {                        \
        return detail::apply<detail::Takes::takes>(detail::Operation::operation, a, b);       \
    }
#define FRAGPU_ARITHMETIC(symbol, operation, takes)                                           \
    FRAGPU_BINARY(operator symbol, operation, takes) /* NOLINT(bugprone-macro-parentheses) */ \
    template <DeviceArray A, detail::Operand B>                                               \
    A& operator symbol##=(A& a, const B& b) { /* NOLINT(bugprone-macro-parentheses) */        \
        return detail::update(a, a symbol b);                                                 \
    }
#define FRAGPU_COMPARISON(symbol, operation)                                                  \
    template <class A, class B> requires detail::Operands<A, B>                               \
    Expression<detail::Mask> operator symbol(const A& a, const B& b) {                        \
        return detail::apply_as<detail::Mask, detail::Takes::numbers>(detail::Operation::operation, a, b); \
    }

// Each has its assignment too, such as +=. Integers wrap in their own type. Their / and % are C's, and
// a zero divisor gives 0 and the dividend. A shift by a negative count, or by 32 or more, shifts every
// bit out.
FRAGPU_ARITHMETIC(+, add, numbers)
FRAGPU_ARITHMETIC(-, subtract, numbers)
FRAGPU_ARITHMETIC(*, multiply, numbers)
FRAGPU_ARITHMETIC(/, divide, numbers)
FRAGPU_ARITHMETIC(%, remainder, integers)
FRAGPU_ARITHMETIC(&, bit_and, integers)
FRAGPU_ARITHMETIC(|, bit_or, integers)
FRAGPU_ARITHMETIC(^, bit_xor, integers)
FRAGPU_ARITHMETIC(<<, shift_left, integers)
FRAGPU_ARITHMETIC(>>, shift_right, integers)
FRAGPU_UNARY(operator-, negate, numbers)
FRAGPU_UNARY(operator~, bit_not, words)

// These give masks of 0 and 1. With a NaN, only != is true.
FRAGPU_COMPARISON(==, equal)
FRAGPU_COMPARISON(!=, not_equal)
FRAGPU_COMPARISON(<, less)
FRAGPU_COMPARISON(<=, less_equal)
FRAGPU_COMPARISON(>, greater)
FRAGPU_COMPARISON(>=, greater_equal)

// min and max give NaN if either operand is NaN. round takes halves away from zero, as in C.
FRAGPU_BINARY(min, min, numbers)
FRAGPU_BINARY(max, max, numbers)
FRAGPU_UNARY(abs, abs, numbers)
FRAGPU_UNARY(floor, floor, reals)
FRAGPU_UNARY(ceil, ceil, reals)
FRAGPU_UNARY(trunc, trunc, reals)
FRAGPU_UNARY(round, round, reals)
FRAGPU_UNARY(sqrt, sqrt, reals)

// As accurate as in a kernel; see docs/maths.md.
FRAGPU_UNARY(exp, exp, floats)
FRAGPU_UNARY(exp2, exp2, floats)
FRAGPU_UNARY(log, log, floats)
FRAGPU_UNARY(log2, log2, floats)
FRAGPU_BINARY(pow, pow, floats)
FRAGPU_UNARY(sin, sin, floats)
FRAGPU_UNARY(cos, cos, floats)
FRAGPU_UNARY(tan, tan, floats)
FRAGPU_UNARY(asin, asin, floats)
FRAGPU_UNARY(acos, acos, floats)
FRAGPU_UNARY(atan, atan, floats)
FRAGPU_BINARY(atan2, atan2, floats)
FRAGPU_UNARY(sinh, sinh, floats)
FRAGPU_UNARY(cosh, cosh, floats)
FRAGPU_UNARY(tanh, tanh, floats)

#undef FRAGPU_UNARY
#undef FRAGPU_BINARY
#undef FRAGPU_ARITHMETIC
#undef FRAGPU_COMPARISON

/// `bytes / 255.0f` divides integers, as a number takes the array's type. That is rarely meant, so it warns.
template <class A, class B>
requires detail::Operands<A, B> && detail::IntegersAndAReal<A, B>
[[deprecated("fragpu: this divides integers; write cast<float>(x), or a whole number")]]
Expression<detail::ElementOf<A, B>> operator/(const A& a, const B& b) {
    return detail::apply<detail::Takes::numbers>(detail::Operation::divide, a, b);
}
// clang-format on

// For operands of one type, these keep std::min and its relatives from being chosen where both are visible.

template <DeviceArray X>
Expression<detail::ElementOf<X>> min(const X& a, const X& b) {
    return detail::apply<detail::Takes::numbers>(detail::Operation::min, a, b);
}

template <DeviceArray X>
Expression<detail::ElementOf<X>> max(const X& a, const X& b) {
    return detail::apply<detail::Takes::numbers>(detail::Operation::max, a, b);
}

template <DeviceArray X>
Expression<detail::ElementOf<X>> clamp(const X& x, const X& low, const X& high) {
    return fragpu::min(fragpu::max(x, low), high);
}

template <DeviceArray X, detail::Operand Low, detail::Operand High>
Expression<detail::ElementOf<X>> clamp(const X& x, const Low& low, const High& high) {
    return fragpu::min(fragpu::max(x, low), high);
}

template <DeviceArray X>
Expression<detail::Mask> isnan(const X& x) {
    return detail::apply_as<detail::Mask, detail::Takes::reals>(detail::Operation::isnan, x);
}

template <DeviceArray X>
Expression<detail::Mask> isinf(const X& x) {
    return detail::apply_as<detail::Mask, detail::Takes::reals>(detail::Operation::isinf, x);
}

// Logic on masks. One side must be an Expression, because between GPUMemory objects alone these
// operators ask whether the handles are empty.

template <class T>
Expression<detail::Mask> operator!(const Expression<T>& mask) {
    return detail::apply_as<detail::Mask, detail::Takes::masks>(detail::Operation::logical_not, mask);
}

template <DeviceArray A, DeviceArray B>
Expression<detail::Mask> operator&&(const A& a, const B& b) requires detail::EitherIsExpression<A, B> {
    return detail::apply_as<detail::Mask, detail::Takes::masks>(detail::Operation::logical_and, a, b);
}

template <DeviceArray A, DeviceArray B>
Expression<detail::Mask> operator||(const A& a, const B& b) requires detail::EitherIsExpression<A, B> {
    return detail::apply_as<detail::Mask, detail::Takes::masks>(detail::Operation::logical_or, a, b);
}

/// `a` where the mask is true, and `b` elsewhere. Two host numbers give an array of their common type.
template <DeviceArray M, detail::Operand A, detail::Operand B>
Expression<detail::ChoiceOf<A, B>> where(const M& mask, const A& a, const B& b) {
    using T = detail::ChoiceOf<A, B>;
    detail::require_element<detail::Takes::numbers, T>();
    return detail::Access::wrap<Expression<T>>(detail::Term(
        detail::Operation::where, element_traits<T>::type,
        {detail::checked<detail::Takes::masks>(mask), detail::term_as<T>(a), detail::term_as<T>(b)}));
}

/// Converts as static_cast does. A float beyond an integer type's range gives its nearest end, and NaN 0.
template <Element T, DeviceArray X>
Expression<T> cast(const X& x) {
    detail::require_element<detail::Takes::numbers, T>();
    return detail::apply_as<T, detail::Takes::numbers>(detail::Operation::cast, x);
}

}  // namespace fragpu
