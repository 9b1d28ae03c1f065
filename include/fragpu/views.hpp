// Views: the same elements in other places, with NumPy's meaning.
//
// A view is an Expression. It copies nothing, fuses into what reads it, and never changes its source. Axes
// and indices count from the end if they are negative, and one that does not exist is Errc::out_of_range.
#pragma once

#include <array>
#include <concepts>
#include <vector>

#include <fragpu/detail/operands.hpp>
#include <fragpu/detail/views.hpp>
#include <fragpu/range.hpp>

namespace fragpu {

/// Takes a Range or an integer for each axis. An integer drops its axis, and axes that are left out are
/// whole. With no axis left, the shape is {1}. Throws Errc::bad_argument for a step of 0.
template <DeviceArray X, class... Subscripts>
detail::ViewOf<X> slice(const X& x, const Subscripts&... subscripts) {
    return detail::view<X>(detail::slice(detail::term_of(x), detail::subscripts_of(subscripts...)));
}

/// Gives that slice of the array new values: a number, or an array that broadcasts to its shape. They may be
/// computed from the array, which they see as it was. An error leaves the array unchanged.
template <Element T, detail::Operand Values, class... Subscripts>
void assign_slice(GPUMemory<T>& array, const Values& values, const Subscripts&... subscripts) {
    detail::assign_slice(detail::Access::array(array), detail::term_to_store<T>(values),
                         detail::subscripts_of(subscripts...));
}

/// Axis k of the result is axis `order[k]`. Throws Errc::bad_argument unless that names each axis once.
template <DeviceArray X>
detail::ViewOf<X> permute(const X& x, const detail::Integers& order) {
    return detail::view<X>(detail::permute(detail::term_of(x), order.all()));
}

/// The same elements in flat order. One extent may be -1, for what is left. Throws Errc::shape_mismatch.
template <DeviceArray X>
detail::ViewOf<X> reshaped(const X& x, const detail::Integers& extents) {
    return detail::view<X>(detail::reshaped(detail::term_of(x), extents.all()));
}

/// Repeats x to fill the shape. Throws Errc::shape_mismatch if x does not broadcast to it.
template <DeviceArray X>
detail::ViewOf<X> broadcast_to(const X& x, const Shape& shape) {
    return detail::view<X>(detail::broadcast_to("broadcast_to", detail::term_of(x), shape));
}

/// Joins arrays along an axis that they have. Throws Errc::shape_mismatch if they differ along another.
template <DeviceArray A, DeviceArray B, std::integral Axis = int>
Expression<detail::Common<A, B>> concatenate(const A& a, const B& b, Axis axis = 0) {
    return detail::view<Expression<detail::Common<A, B>>>(
        detail::concatenate(detail::terms_of(a, b), detail::whole(axis)));
}

template <DeviceArray X, std::integral Axis = int>
detail::ViewOf<X> concatenate(const std::vector<X>& arrays, Axis axis = 0) {
    return detail::view<X>(detail::concatenate(detail::terms_of(arrays), detail::whole(axis)));
}

/// Joins arrays along a new axis. Throws Errc::shape_mismatch unless the arrays have one shape.
template <DeviceArray A, DeviceArray B, std::integral Axis = int>
Expression<detail::Common<A, B>> stack(const A& a, const B& b, Axis axis = 0) {
    return detail::view<Expression<detail::Common<A, B>>>(
        detail::stack(detail::terms_of(a, b), detail::whole(axis)));
}

template <DeviceArray X, std::integral Axis = int>
detail::ViewOf<X> stack(const std::vector<X>& arrays, Axis axis = 0) {
    return detail::view<X>(detail::stack(detail::terms_of(arrays), detail::whole(axis)));
}

/// Adds margins. `widths` is one number, `{before, after}`, or such a pair for each axis. Edge::clamp repeats
/// the nearest element, and Edge::wrap those from the other side.
template <DeviceArray X>
detail::ViewOf<X> pad(const X& x, const detail::Widths& widths, Edge edge = Edge::zero) {
    return detail::view<X>(
        detail::pad(detail::term_of(x), widths.all(), edge, detail::term_as<detail::ElementOf<X>>(0)));
}

/// The same with margins full of `value`.
template <DeviceArray X, detail::HostNumber Number>
detail::ViewOf<X> pad(const X& x, const detail::Widths& widths, const Number& value) {
    return detail::view<X>(detail::pad(detail::term_of(x), widths.all(), Edge::zero,
                                       detail::term_as<detail::ElementOf<X>>(value)));
}

/// Moves each element `shift` places on, and those that pass the end to the start. With no axis, in flat
/// order.
template <DeviceArray X, std::integral Shift>
detail::ViewOf<X> roll(const X& x, Shift shift, detail::OptionalAxis axis = {}) {
    return detail::view<X>(detail::roll(detail::term_of(x), static_cast<std::int64_t>(shift), axis.value));
}

/// Picks elements along an axis, which the axes of `indices` replace. With no axis, the indices are flat.
/// Only the device can find one that is out of range, so that error comes from reading the result.
template <DeviceArray X, DeviceArray I>
detail::ViewOf<X> take(const X& x, const I& indices, detail::OptionalAxis axis = {}) {
    return detail::view<X>(detail::take(detail::term_of(x), detail::indices_of(indices), axis.value));
}

/// Takes vectors, colours or complex numbers apart, along a new last axis, or makes them of such an axis. The
/// result shares the array's memory; an expression is run first.
template <Element T, DeviceArray X>
Expression<T> view_as(const X& x) {
    constexpr ElementType from = detail::type_for<detail::ElementOf<X>>;
    static_assert(
        detail::component_type(from) == detail::component_type(detail::type_for<T>) &&
            (from == detail::component_type(from) || detail::type_for<T> == detail::component_type(from) ||
             sizeof(T) == detail::size_in_bytes(from)),
        "fragpu: view_as goes between vectors, colours or complex numbers and their components; to convert, "
        "use cast<T>(x)");
    return detail::view<Expression<T>>(detail::view_as(detail::term_of(x), detail::type_for<T>));
}

/// One float of each vector. Throws Errc::out_of_range.
template <DeviceArray X, std::integral Which>
Expression<float> component(const X& vectors, Which which) {
    static_assert(detail::Vector<detail::ElementOf<X>>,
                  "fragpu: component() needs an array of vectors of 2 or 4 floats");
    return detail::view<Expression<float>>(detail::component(detail::term_of(vectors), detail::whole(which)));
}

}  // namespace fragpu
