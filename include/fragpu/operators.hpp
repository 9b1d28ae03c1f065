// The operators and functions that make an Expression. Each works element by element.
//
// An operand is a GPUMemory, an Expression or a host number. Arrays have one shape, except that an array
// of one element broadcasts. A mask is an array of uint8, in which any value but 0 is true.
//
// Arrays have one type, except that bytes take the type of the array beside them. A floating number beside
// integers gives its own type. Any other number takes the array's; an integer type must hold it exactly.
#pragma once

#include <concepts>
#include <type_traits>

#include <fragpu/detail/operands.hpp>
#include <fragpu/expression.hpp>

// <windows.h> makes macros of these, unless the host defines NOMINMAX.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max

namespace fragpu {

// clang-format off
#define FRAGPU_UNARY(name, operation, takes)                                                              \
    template <DeviceArray X>                                                                              \
    Expression<detail::ElementOf<X>> name(const X& x) {                                                   \
        return detail::apply<detail::Takes::takes, detail::ElementOf<X>>(detail::Operation::operation, x); \
    }
#define FRAGPU_BINARY(name, operation, takes, Type)                                                       \
    template <class A, class B> requires detail::Operands<A, B>                                           \
    Expression<detail::Type<A, B>> name(const A& a, const B& b) {                                         \
        return detail::apply<detail::Takes::takes, detail::Type<A, B>>(detail::Operation::operation, a, b); \
    }
#define FRAGPU_ARITHMETIC(symbol, operation, takes, Type)                                                 \
    FRAGPU_BINARY(operator symbol, operation, takes, Type) /* NOLINT(bugprone-macro-parentheses) */       \
    template <DeviceArray A, detail::Operand B>                                                           \
    A& operator symbol##=(A& a, const B& b) { /* NOLINT(bugprone-macro-parentheses) */                    \
        return detail::update(a, a symbol b);                                                             \
    }
#define FRAGPU_COMPARISON(symbol, operation)                                                              \
    template <class A, class B> requires detail::Operands<A, B>                                           \
    Expression<detail::Mask> operator symbol(const A& a, const B& b) {                                    \
        return detail::compare(detail::Operation::operation, a, b);                                       \
    }

// Each binary operator has its assignment too, such as +=, which casts the result to the left side's type.
// A shift by a negative count, or by 32 or more, shifts every bit out.

// For bytes and masks these give int32, as in C++. Integers of 32 bits wrap.
FRAGPU_ARITHMETIC(+, add, numbers, PromotedCommon)
FRAGPU_ARITHMETIC(-, subtract, numbers, PromotedCommon)
FRAGPU_ARITHMETIC(*, multiply, numbers, PromotedCommon)
FRAGPU_ARITHMETIC(<<, shift_left, integers, PromotedCommon)

template <DeviceArray X>
Expression<detail::Promoted<detail::ElementOf<X>>> operator-(const X& x) {
    return detail::apply<detail::Takes::numbers, detail::Promoted<detail::ElementOf<X>>>(
        detail::Operation::negate, x);
}

// For bytes these give bytes, which hold every result. The / and % of integers are C's, and a zero divisor
// gives 0 and the dividend.
FRAGPU_ARITHMETIC(/, divide, numbers, Common)
FRAGPU_ARITHMETIC(%, remainder, integers, Common)
FRAGPU_ARITHMETIC(&, bit_and, integers, Common)
FRAGPU_ARITHMETIC(|, bit_or, integers, Common)
FRAGPU_ARITHMETIC(^, bit_xor, integers, Common)
FRAGPU_ARITHMETIC(>>, shift_right, integers, Common)

FRAGPU_UNARY(operator~, bit_not, words)

// These give masks of 0 and 1. With a NaN, only != is true.
FRAGPU_COMPARISON(==, equal)
FRAGPU_COMPARISON(!=, not_equal)
FRAGPU_COMPARISON(<, less)
FRAGPU_COMPARISON(<=, less_equal)
FRAGPU_COMPARISON(>, greater)
FRAGPU_COMPARISON(>=, greater_equal)

// min and max give NaN if either operand is NaN. round takes halves away from zero, as in C.
FRAGPU_BINARY(min, min, numbers, Common)
FRAGPU_BINARY(max, max, numbers, Common)
FRAGPU_UNARY(abs, abs, numbers)
FRAGPU_UNARY(floor, floor, reals)
FRAGPU_UNARY(ceil, ceil, reals)
FRAGPU_UNARY(trunc, trunc, reals)
FRAGPU_UNARY(round, round, reals)
FRAGPU_UNARY(sqrt, sqrt, reals)

// As accurate as in a kernel; see docs/maths.md.
FRAGPU_UNARY(exp, exp, reals)
FRAGPU_UNARY(exp2, exp2, reals)
FRAGPU_UNARY(log, log, reals)
FRAGPU_UNARY(log2, log2, reals)
FRAGPU_BINARY(pow, pow, reals, Common)
FRAGPU_UNARY(sin, sin, reals)
FRAGPU_UNARY(cos, cos, reals)
FRAGPU_UNARY(tan, tan, reals)
FRAGPU_UNARY(asin, asin, reals)
FRAGPU_UNARY(acos, acos, reals)
FRAGPU_UNARY(atan, atan, reals)
FRAGPU_BINARY(atan2, atan2, reals, Common)
FRAGPU_UNARY(sinh, sinh, reals)
FRAGPU_UNARY(cosh, cosh, reals)
FRAGPU_UNARY(tanh, tanh, reals)

#undef FRAGPU_UNARY
#undef FRAGPU_BINARY
#undef FRAGPU_ARITHMETIC
#undef FRAGPU_COMPARISON
// clang-format on

// For operands of one type, these keep std::min and its relatives from being chosen where both are visible.

template <DeviceArray X>
Expression<detail::ElementOf<X>> min(const X& a, const X& b) {
    return detail::apply<detail::Takes::numbers, detail::ElementOf<X>>(detail::Operation::min, a, b);
}

template <DeviceArray X>
Expression<detail::ElementOf<X>> max(const X& a, const X& b) {
    return detail::apply<detail::Takes::numbers, detail::ElementOf<X>>(detail::Operation::max, a, b);
}

template <DeviceArray X>
Expression<detail::ElementOf<X>> clamp(const X& x, const X& low, const X& high) {
    return fragpu::min(fragpu::max(x, low), high);
}

template <DeviceArray X, detail::Operand Low, detail::Operand High>
auto clamp(const X& x, const Low& low, const High& high) {
    return fragpu::min(fragpu::max(x, low), high);
}

template <DeviceArray X>
Expression<detail::Mask> isnan(const X& x) {
    return detail::apply<detail::Takes::reals, detail::ElementOf<X>, detail::Mask>(detail::Operation::isnan,
                                                                                   x);
}

template <DeviceArray X>
Expression<detail::Mask> isinf(const X& x) {
    return detail::apply<detail::Takes::reals, detail::ElementOf<X>, detail::Mask>(detail::Operation::isinf,
                                                                                   x);
}

// Logic on masks. One side must be an Expression, because between GPUMemory objects alone these
// operators ask whether the handles are empty.

template <class T>
Expression<detail::Mask> operator!(const Expression<T>& mask) {
    return detail::apply_to_masks(detail::Operation::logical_not, mask);
}

template <DeviceArray A, DeviceArray B>
Expression<detail::Mask> operator&&(const A& a, const B& b) requires detail::EitherIsExpression<A, B> {
    return detail::apply_to_masks(detail::Operation::logical_and, a, b);
}

template <DeviceArray A, DeviceArray B>
Expression<detail::Mask> operator||(const A& a, const B& b) requires detail::EitherIsExpression<A, B> {
    return detail::apply_to_masks(detail::Operation::logical_or, a, b);
}

/// `a` where the mask is true, and `b` elsewhere. Two host numbers give an array of their common type.
template <DeviceArray M, detail::Operand A, detail::Operand B>
Expression<detail::Common<A, B>> where(const M& mask, const A& a, const B& b) {
    using T = detail::Common<A, B>;
    detail::require_operands<detail::Takes::numbers, T, A, B>();
    return detail::Access::wrap<Expression<T>>(
        detail::Term(detail::Operation::where, element_traits<T>::type,
                     {detail::mask_of(mask), detail::term_as<T>(a), detail::term_as<T>(b)}));
}

/// Converts as static_cast does. A float beyond an integer type's range gives its nearest end, and NaN 0.
template <Element T, DeviceArray X>
Expression<T> cast(const X& x) {
    detail::require_element<detail::Takes::numbers, T>();
    return detail::apply<detail::Takes::numbers, detail::ElementOf<X>, T>(detail::Operation::cast, x);
}

}  // namespace fragpu

#pragma pop_macro("max")
#pragma pop_macro("min")
