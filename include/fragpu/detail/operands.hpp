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

/// The element of the first array.
template <class... X>
struct FirstElement {};
template <class First, class... Rest>
struct FirstElement<First, Rest...> : FirstElement<Rest...> {};
template <DeviceArray First, class... Rest>
struct FirstElement<First, Rest...> : std::type_identity<typename First::value_type> {};

template <class... X>
using ElementOf = typename FirstElement<X...>::type;

/// What where() gives.
template <class A, class B>
using ChoiceOf =
    typename std::conditional_t<Operands<A, B>, FirstElement<A, B>, std::common_type<A, B>>::type;

template <class A, class B>
concept EitherIsExpression =
    std::same_as<A, Expression<ElementOf<A>>> || std::same_as<B, Expression<ElementOf<B>>>;

/// An array of integers beside a floating host number.
template <class... X>
concept IntegersAndAReal = std::is_integral_v<ElementOf<X...>> &&(std::is_floating_point_v<X> || ...);

using Mask = std::uint8_t;

/// The elements that an operation takes.
enum class Takes { numbers, integers, words, reals, floats, masks, indices };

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
    static_assert(Kind != Takes::floats || type == float32,
                  "fragpu: this function needs an array of float, as GLSL has it for no other type; "
                  "use cast<float>(x)");
    static_assert(Kind != Takes::masks || type == uint8,
                  "fragpu: a mask is an array of uint8, such as the comparison x != 0");
    static_assert(Kind != Takes::indices || word,
                  "fragpu: indices are an array of int32 or uint32; use cast<std::int32_t>(x)");
}

/// The term of an array whose element is checked.
template <Takes Kind, DeviceArray X>
Term checked(const X& array) {
    require_element<Kind, ElementOf<X>>();
    return term_of(array);
}

/// The term of an array of T, or of a host number that takes that type.
template <class T, Operand X>
Term term_as(const X& operand) {
    if constexpr (DeviceArray<X>) {
        static_assert(std::same_as<ElementOf<X>, T>,
                      "fragpu: these arrays have different element types; convert one with cast<T>(x)");
        return term_of(operand);
    } else {
        static_assert(!std::same_as<X, bool>,
                      "fragpu: a bool is not an operand. On a GPUMemory, !, && and || test the handle; "
                      "to invert a mask, write mask == 0");
        return Term(static_cast<double>(operand), element_traits<T>::type);
    }
}

template <class Result, Takes Kind, class... X>
Expression<Result> apply_as(Operation operation, const X&... operands) {
    using T = ElementOf<X...>;
    require_element<Kind, T>();
    return Access::wrap<Expression<Result>>(
        Term(operation, element_traits<Result>::type, {term_as<T>(operands)...}));
}

/// An operation whose result has its operands' type.
template <Takes Kind, class... X>
Expression<ElementOf<X...>> apply(Operation operation, const X&... operands) {
    return apply_as<ElementOf<X...>, Kind>(operation, operands...);
}

template <class T>
GPUMemory<T>& update(GPUMemory<T>& array, const Expression<T>& values) {
    update(Access::array(array), term_of(values));
    return array;
}

template <class T>
Expression<T>& update(Expression<T>& expression, const Expression<T>& values) {
    return expression = values;
}

}  // namespace fragpu::detail
