// The compile-time rules of expressions. Not part of the public interface.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

#include <fragpu/expression.hpp>

namespace fragpu::detail {

template <class X>
concept Operand = DeviceArray<X> || std::is_arithmetic_v<X>;

/// Arrays and host numbers, with at least one array.
template <class... X>
concept Operands = (Operand<X> && ...) && (DeviceArray<X> || ...);

template <DeviceArray X>
using ElementOf = typename X::value_type;

template <class X, class T>
concept ArrayOf = DeviceArray<X> && std::same_as<ElementOf<X>, T>;

template <class X>
concept IntegerArray = DeviceArray<X> && std::is_integral_v<ElementOf<X>>;

template <class A, class B>
concept EitherIsExpression =
    std::same_as<A, Expression<ElementOf<A>>> || std::same_as<B, Expression<ElementOf<B>>>;

using Mask = std::uint8_t;

/// A value of the type in which two operands meet.
template <Operand A, Operand B>
constexpr auto common_value() {
    if constexpr (DeviceArray<A> && DeviceArray<B>) {
        return std::conditional_t<ArrayOf<A, std::uint8_t>, ElementOf<B>, ElementOf<A>>{};
    } else if constexpr (DeviceArray<B>) {
        return common_value<B, A>();
    } else if constexpr (IntegerArray<A> && std::is_floating_point_v<B>) {
        return std::conditional_t<std::same_as<B, float>, float, double>{};
    } else if constexpr (DeviceArray<A>) {
        return ElementOf<A>{};
    } else {
        return std::common_type_t<A, B>{};
    }
}

template <class A, class B>
using Common = decltype(common_value<A, B>());

/// For results that a byte may not hold.
template <class T>
using Promoted = std::conditional_t<std::same_as<T, std::uint8_t>, std::int32_t, T>;

template <class A, class B>
using PromotedCommon = Promoted<Common<A, B>>;

/// The elements that an operation takes.
enum class Takes { numbers, integers, words, reals, masks, indices };

template <Takes Kind, class T>
constexpr void require_element() {
    using enum ElementType;
    constexpr ElementType type = element_traits<T>::type;
    constexpr bool word = type == int32 || type == uint32;
    constexpr bool real = type == float32 || type == float64;
    static_assert(Kind != Takes::numbers || word || real || type == uint8,
                  "fragpu: this needs an array of float, double, int32, uint32 or uint8; "
                  "for vectors, write a kernel");
    static_assert(Kind != Takes::integers || word || type == uint8,
                  "fragpu: this operator needs an array of integers");
    static_assert(Kind != Takes::words || word,
                  "fragpu: ~ needs an array of int32 or uint32; to invert a mask, write mask == 0");
    static_assert(Kind != Takes::reals || real,
                  "fragpu: this function needs an array of float or double; use cast<float>(x)");
    static_assert(Kind != Takes::masks || type == uint8,
                  "fragpu: a mask is an array of uint8 or int32, such as the comparison x != 0");
    static_assert(Kind != Takes::indices || word,
                  "fragpu: indices are an array of int32 or uint32; use cast<std::int32_t>(x)");
}

/// The term of an array whose element is checked.
template <Takes Kind, DeviceArray X>
Term checked(const X& array) {
    require_element<Kind, ElementOf<X>>();
    return term_of(array);
}

/// Checks that the operands may all be converted to T, and that the operation takes T. Between arrays, only
/// bytes convert without a cast.
template <Takes Kind, class T, Operand... X>
constexpr void require_operands() {
    require_element<Kind, T>();
    static_assert(!(DeviceArray<X> && ...) || ((ArrayOf<X, T> || ArrayOf<X, std::uint8_t>)&&...),
                  "fragpu: these arrays have different element types; convert one with cast<T>(x)");
}

/// The term of an array or a host number, converted to T.
template <class T, Operand X>
Term term_as(const X& operand) {
    if constexpr (ArrayOf<X, T>) {
        return term_of(operand);
    } else if constexpr (DeviceArray<X>) {
        return Term(Operation::cast, element_traits<T>::type, {checked<Takes::numbers>(operand)});
    } else {
        static_assert(!std::same_as<X, bool>,
                      "fragpu: a bool is not an operand. On a GPUMemory, !, && and || test the handle; "
                      "to invert a mask, write mask == 0");
        return Term(static_cast<double>(operand), element_traits<T>::type);
    }
}

/// The term of a mask. Arithmetic on masks gives int32, so that is one too, and is true where it is not 0.
template <DeviceArray X>
Term mask_of(const X& mask) {
    if constexpr (ArrayOf<X, std::int32_t>) {
        return Term(Operation::not_equal, ElementType::uint8, {term_of(mask), term_as<std::int32_t>(0)});
    } else {
        return checked<Takes::masks>(mask);
    }
}

template <DeviceArray... X>
Expression<Mask> apply_to_masks(Operation operation, const X&... masks) {
    return Access::wrap<Expression<Mask>>(Term(operation, ElementType::uint8, {mask_of(masks)...}));
}

/// An operation on operands that are converted to T.
template <Takes Kind, class T, class Result = T, class... X>
Expression<Result> apply(Operation operation, const X&... operands) {
    require_operands<Kind, T, X...>();
    return Access::wrap<Expression<Result>>(
        Term(operation, element_traits<Result>::type, {term_as<T>(operands)...}));
}

template <class A, class B>
Expression<Mask> compare(Operation comparison, const A& a, const B& b) {
    using T = PromotedCommon<A, B>;
    if constexpr (std::same_as<T, double> && IntegerArray<A> && !DeviceArray<B>) {
        return Access::wrap<Expression<Mask>>(
            compare_integers(comparison, term_of(a), static_cast<double>(b)));
    } else if constexpr (std::same_as<T, double> && !DeviceArray<A> && IntegerArray<B>) {
        return detail::compare(mirrored(comparison), b, a);
    } else {
        return detail::apply<Takes::numbers, T, Mask>(comparison, a, b);
    }
}

template <class T, class U>
GPUMemory<T>& update(GPUMemory<T>& array, const Expression<U>& values) {
    update(Access::array(array), term_as<T>(values));
    return array;
}

template <class T, class U>
Expression<T>& update(Expression<T>& expression, const Expression<U>& values) {
    return expression = Access::wrap<Expression<T>>(term_as<T>(values));
}

}  // namespace fragpu::detail
