// The operators and functions that make an Expression. Each works element by element.
//
// An operand is a GPUMemory, an Expression or a host number. Shapes broadcast as in NumPy, or it is
// Errc::shape_mismatch. A mask is an array of uint8 or int32, in which any value but 0 is true. A small
// integer is one of 8 or 16 bits. docs/expressions.md says what type an operation on mixed types gives.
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
#define FRAGPU_UNARY(name, operation, takes, Type)                                                        \
    template <DeviceArray X>                                                                              \
    Expression<detail::Type<detail::ElementOf<X>>> name(const X& x) {                                     \
        using T = detail::Type<detail::ElementOf<X>>;                                                     \
        return detail::apply<detail::Takes::takes, T>(detail::Operation::operation, x);                   \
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
#define FRAGPU_COMPARISON(symbol, operation, takes)                                                       \
    template <class A, class B> requires detail::Operands<A, B>                                           \
    Expression<detail::Mask> operator symbol(const A& a, const B& b) {                                    \
        return detail::compare<detail::Takes::takes>(detail::Operation::operation, a, b);                 \
    }

// Each binary operator has its assignment too, such as +=, which casts the result to the left side's type.
// A shift by a negative count, or by all the bits or more, shifts every bit out.

// For small integers and masks these give int32, as in C++. Larger integers wrap.
FRAGPU_ARITHMETIC(+, add, arithmetic, PromotedCommon)
FRAGPU_ARITHMETIC(-, subtract, arithmetic, PromotedCommon)
FRAGPU_ARITHMETIC(*, multiply, arithmetic, PromotedCommon)
FRAGPU_ARITHMETIC(<<, shift_left, integers, PromotedCommon)
FRAGPU_UNARY(operator-, negate, arithmetic, Promoted)

// These keep a small integer's type. The / and % of integers are C's; x / 0 is 0, and x % 0 is x.
FRAGPU_ARITHMETIC(/, divide, arithmetic, ComputedCommon)
FRAGPU_ARITHMETIC(%, remainder, integers, Common)
FRAGPU_ARITHMETIC(&, bit_and, integers, Common)
FRAGPU_ARITHMETIC(|, bit_or, integers, Common)
FRAGPU_ARITHMETIC(^, bit_xor, integers, Common)
FRAGPU_ARITHMETIC(>>, shift_right, integers, Common)

FRAGPU_UNARY(operator~, bit_not, words, Promoted)

// These give masks of 0 and 1. With a NaN, only != is true.
FRAGPU_COMPARISON(==, equal, arithmetic)
FRAGPU_COMPARISON(!=, not_equal, arithmetic)
FRAGPU_COMPARISON(<, less, numbers)
FRAGPU_COMPARISON(<=, less_equal, numbers)
FRAGPU_COMPARISON(>, greater, numbers)
FRAGPU_COMPARISON(>=, greater_equal, numbers)

// min and max give NaN if either operand is NaN. round takes halves away from zero, as in C.
FRAGPU_BINARY(min, min, ordered, Common)
FRAGPU_BINARY(max, max, ordered, Common)
FRAGPU_UNARY(floor, floor, reals, Computed)
FRAGPU_UNARY(ceil, ceil, reals, Computed)
FRAGPU_UNARY(trunc, trunc, reals, Computed)
FRAGPU_UNARY(round, round, reals, Computed)
FRAGPU_UNARY(sqrt, sqrt, analytic, Computed)

// As accurate as in a kernel; see docs/maths.md.
FRAGPU_UNARY(exp, exp, analytic, Computed)
FRAGPU_UNARY(exp2, exp2, reals, Computed)
FRAGPU_UNARY(log, log, analytic, Computed)
FRAGPU_UNARY(log2, log2, reals, Computed)
FRAGPU_BINARY(pow, pow, analytic, ComputedCommon)
FRAGPU_UNARY(sin, sin, analytic, Computed)
FRAGPU_UNARY(cos, cos, analytic, Computed)
FRAGPU_UNARY(tan, tan, reals, Computed)
FRAGPU_UNARY(asin, asin, reals, Computed)
FRAGPU_UNARY(acos, acos, reals, Computed)
FRAGPU_UNARY(atan, atan, reals, Computed)
FRAGPU_BINARY(atan2, atan2, reals, ComputedCommon)
FRAGPU_UNARY(sinh, sinh, reals, Computed)
FRAGPU_UNARY(cosh, cosh, reals, Computed)
FRAGPU_UNARY(tanh, tanh, reals, Computed)

#undef FRAGPU_UNARY
#undef FRAGPU_BINARY
#undef FRAGPU_ARITHMETIC
#undef FRAGPU_COMPARISON
// clang-format on

// For operands of one type, these keep std::min and its relatives from being chosen where both are visible.

template <DeviceArray X>
Expression<detail::ElementOf<X>> min(const X& a, const X& b) {
    return detail::apply<detail::Takes::ordered, detail::ElementOf<X>>(detail::Operation::min, a, b);
}

template <DeviceArray X>
Expression<detail::ElementOf<X>> max(const X& a, const X& b) {
    return detail::apply<detail::Takes::ordered, detail::ElementOf<X>>(detail::Operation::max, a, b);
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
    return detail::apply<detail::Takes::single_reals, detail::ElementOf<X>, detail::Mask>(
        detail::Operation::isnan, x);
}

template <DeviceArray X>
Expression<detail::Mask> isinf(const X& x) {
    return detail::apply<detail::Takes::single_reals, detail::ElementOf<X>, detail::Mask>(
        detail::Operation::isinf, x);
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
    detail::require_operands<detail::Takes::anything, T, A, B>();
    return detail::Access::wrap<Expression<T>>(
        detail::Term(detail::Operation::where, element_traits<T>::type,
                     {detail::mask_of(mask), detail::term_as<T>(a), detail::term_as<T>(b)}));
}

/// Converts as static_cast does. A float beyond an integer type's range gives its nearest end, and NaN 0.
template <Element T, DeviceArray X>
Expression<T> cast(const X& x) {
    detail::require_element<detail::Takes::arithmetic, T>();
    return detail::view<Expression<T>>(detail::term_as<T>(x));
}

/// Of a complex number, its magnitude.
template <DeviceArray X>
Expression<detail::Part<detail::ElementOf<X>>> abs(const X& x) {
    return detail::apply<detail::Takes::arithmetic, detail::ElementOf<X>, detail::Part<detail::ElementOf<X>>>(
        detail::Operation::abs, x);
}

// These take real numbers too.

template <DeviceArray X>
Expression<detail::PartsOf<X>> real(const X& z) {
    return detail::apply_to_complex<detail::PartsOf<X>>(detail::Operation::real, z);
}

template <DeviceArray X>
Expression<detail::PartsOf<X>> imag(const X& z) {
    return detail::apply_to_complex<detail::PartsOf<X>>(detail::Operation::imag, z);
}

/// The angle, from -pi to pi.
template <DeviceArray X>
Expression<detail::PartsOf<X>> arg(const X& z) {
    return detail::apply_to_complex<detail::PartsOf<X>>(detail::Operation::arg, z);
}

template <DeviceArray X>
Expression<detail::Complex<detail::ElementOf<X>>> conj(const X& z) {
    return detail::apply_to_complex<detail::Complex<detail::ElementOf<X>>>(detail::Operation::conj, z);
}

template <class A, class B>
Expression<detail::Complex<detail::Common<A, B>>> make_complex(
    const A& real, const B& imag) requires detail::Operands<A, B> {
    using T = detail::Complex<detail::Common<A, B>>;
    detail::require_operands<detail::Takes::numbers, detail::Common<A, B>, A, B>();
    return detail::view<Expression<T>>(
        {detail::Operation::make_complex,
         detail::type_for<T>,
         {detail::term_as<detail::Part<T>>(real), detail::term_as<detail::Part<T>>(imag)}});
}

}  // namespace fragpu

#pragma pop_macro("max")
#pragma pop_macro("min")
