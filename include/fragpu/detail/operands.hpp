// The compile-time rules of expressions. Not part of the public interface.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include <fragpu/detail/types.hpp>
#include <fragpu/expression.hpp>

namespace fragpu::detail {

template <class X>
concept HostNumber = std::is_arithmetic_v<X> || Element<X>;

template <class X>
concept Operand = DeviceArray<X> || HostNumber<X>;

/// Arrays and host numbers, with at least one array.
template <class... X>
concept Operands = (Operand<X> && ...) && (DeviceArray<X> || ...);

template <DeviceArray X>
using ElementOf = typename X::value_type;

template <class X, class T>
concept ArrayOf = DeviceArray<X> && std::same_as<ElementOf<X>, T>;

template <class X>
concept ShortIntegerArray = DeviceArray<X> && std::is_integral_v<ElementOf<X>> && sizeof(ElementOf<X>) <= 4;

template <class A, class B>
concept EitherIsExpression =
    std::same_as<A, Expression<ElementOf<A>>> || std::same_as<B, Expression<ElementOf<B>>>;

/// A value of the type in which two arrays meet, or of the first's if there is none.
template <class A, class B>
auto common_of_elements() {
    constexpr bool first_holds = converts(type_for<B>, type_for<A>);
    if constexpr (!first_holds && converts(type_for<A>, type_for<B>)) {
        return B{};
    } else if constexpr (!first_holds && sizeof(A) < 4 && sizeof(B) < 4) {
        return Promoted<A>{} + Promoted<B>{};
    } else {
        return A{};
    }
}

/// The same for an array of T and a host number.
template <class T, class Number>
auto common_with_number() {
    if constexpr (is_complex_number<Number>) {
        return std::conditional_t<std::is_integral_v<T>, Number, Complex<T>>{};
    } else if constexpr (!std::is_arithmetic_v<Number>) {
        return common_of_elements<T, Number>();
    } else if constexpr (std::is_integral_v<T> && std::is_floating_point_v<Number>) {
        return std::conditional_t<std::same_as<Number, float>, float, double>{};
    } else {
        return T{};
    }
}

template <Operand A, Operand B>
auto common_value() {
    if constexpr (DeviceArray<A> && DeviceArray<B>) {
        return common_of_elements<ElementOf<A>, ElementOf<B>>();
    } else if constexpr (DeviceArray<A>) {
        return common_with_number<ElementOf<A>, B>();
    } else if constexpr (DeviceArray<B>) {
        return common_with_number<ElementOf<B>, A>();
    } else {
        return std::common_type_t<A, B>{};
    }
}

template <class A, class B>
using Common = decltype(common_value<A, B>());

template <class A, class B>
using PromotedCommon = Promoted<Common<A, B>>;

template <class A, class B>
using ComputedCommon = Computed<Common<A, B>>;

template <class X>
using ViewOf = Expression<ElementOf<X>>;

template <class X>
using MemoryOf = GPUMemory<ElementOf<X>>;

template <class X>
ViewOf<X> view(Term term) {
    return Access::wrap<ViewOf<X>>(std::move(term));
}

template <class X>
MemoryOf<X> like(Array array) {
    return Access::wrap<MemoryOf<X>>(std::move(array));
}

/// The term of an array whose element is checked.
template <Takes Kind, DeviceArray X>
Term checked(const X& array) {
    require_element<Kind, ElementOf<X>>();
    return term_of(array);
}

template <class X, class T>
concept ConvertsTo = DeviceArray<X> &&(converts(type_for<ElementOf<X>>, type_for<T>));

/// Checks that the operands may all be converted to T, and that the operation takes T.
template <Takes Kind, class T, Operand... X>
constexpr void require_operands() {
    require_element<Kind, T>();
    static_assert(!(DeviceArray<X> && ...) || (ConvertsTo<X, T> && ...),
                  "fragpu: these arrays have different element types; convert one with cast<T>(x)");
}

/// The term of an array or a host number, converted to T.
template <class T, Operand X>
Term term_as(const X& operand) {
    if constexpr (DeviceArray<X>) {
        using From = ElementOf<X>;
        if constexpr (type_for<From> == type_for<T>) return term_of(operand);
        static_assert(type_for<From> == type_for<T> || !is_complex_number<From> || is_complex_number<T>,
                      "fragpu: a complex number cannot become a real one; use real(z), imag(z) or abs(z)");
        static_assert(
            type_for<From> == type_for<T> || (!Vector<From> && type_for<From> != ElementType::rgba8),
            "fragpu: a vector cannot become another type; use component(u, k) or view_as<T>(u)");
        return Term(Operation::cast, type_for<T>, {term_of(operand)});
    } else if constexpr (std::is_arithmetic_v<X>) {
        static_assert(!std::same_as<X, bool>,
                      "fragpu: a bool is not an operand. On a GPUMemory, !, && and || test the handle; "
                      "to invert a mask, write mask == 0");
        return Term(operand, type_for<T>);
    } else if constexpr (type_for<X> == type_for<T>) {
        return Term(HostView{type_for<T>, &operand, 1});
    } else if constexpr (std::same_as<X, Half>) {
        return term_as<T>(static_cast<float>(operand));
    } else if constexpr (is_complex_number<X> && is_complex_number<T>) {
        return term_as<T>(T(operand));
    } else {
        static_assert(type_for<X> == type_for<T>,
                      "fragpu: this value does not have the type of the array's elements");
        return {};
    }
}

/// The same for values that go into an array of T, which takes back what arithmetic on its elements gives.
template <class T, Operand X>
Term term_to_store(const X& values) {
    static_assert(!DeviceArray<X> || ConvertsTo<X, T> || ArrayOf<X, Promoted<T>>,
                  "fragpu: these arrays have different element types; convert one with cast<T>(x)");
    return term_as<T>(values);
}

template <DeviceArray A, DeviceArray B>
std::array<Term, 2> terms_of(const A& a, const B& b) {
    require_operands<Takes::anything, Common<A, B>, A, B>();
    return {term_as<Common<A, B>>(a), term_as<Common<A, B>>(b)};
}

template <DeviceArray X>
std::vector<Term> terms_of(const std::vector<X>& arrays) {
    std::vector<Term> terms = host_vector<Term>(arrays.size());
    for (std::size_t at = 0; at < arrays.size(); ++at) terms[at] = term_of(arrays[at]);
    return terms;
}

/// As int32, or uint32 if they are that. One that int32 cannot hold stays outside every array.
template <DeviceArray X>
Term indices_of(const X& indices) {
    return narrowed_indices(checked<Takes::indices>(indices));
}

template <class X>
Term numbers(const X& x) {
    return checked<Takes::numbers>(x);
}

template <class X>
using SumsOf = GPUMemory<DeviceSum<ElementOf<X>>>;

/// The term of an array, in the type that it adds up to on the device.
template <class X>
Term summands(const X& x) {
    require_element<Takes::arithmetic, ElementOf<X>>();
    return term_as<DeviceSum<ElementOf<X>>>(x);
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

template <class X>
using PartsOf = Part<Complex<ElementOf<X>>>;

/// The term of any numbers as complex ones.
template <Takes Kind = Takes::scalars, class X>
Term complex_term(const X& x) {
    require_element<Kind, ElementOf<X>>();
    return term_as<Complex<ElementOf<X>>>(x);
}

template <class Result, class X>
Expression<Result> apply_to_complex(Operation operation, const X& z) {
    return view<Expression<Result>>({operation, type_for<Result>, {complex_term(z)}});
}

template <Takes Kind, class A, class B>
Expression<Mask> compare(Operation comparison, const A& a, const B& b) {
    using T = PromotedCommon<A, B>;
    if constexpr (std::same_as<T, double> && ShortIntegerArray<A> && !DeviceArray<B>) {
        return Access::wrap<Expression<Mask>>(
            compare_integers(comparison, term_of(a), static_cast<double>(b)));
    } else if constexpr (std::same_as<T, double> && !DeviceArray<A> && ShortIntegerArray<B>) {
        return detail::compare<Kind>(mirrored(comparison), b, a);
    } else {
        return detail::apply<Kind, T, Mask>(comparison, a, b);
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
