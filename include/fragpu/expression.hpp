#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include <fragpu/detail/term.hpp>
#include <fragpu/detail/types.hpp>
#include <fragpu/element.hpp>
#include <fragpu/gpu.hpp>
#include <fragpu/memory.hpp>

namespace fragpu {

/// Arithmetic on arrays that has been written but not yet run, such as `2 * x + sin(y)`. It runs as one
/// pass when it becomes a GPUMemory, and can stand wherever an array is read.
///
/// It is cheap to copy. It keeps the values that its operands had when it was made.
template <Element T>
class [[nodiscard]] Expression {
public:
    using value_type = T;

    /// An empty handle, as a moved-from expression is: it has size 0, and using it throws Errc::empty_handle.
    Expression() = default;

    /// The array's present values. Nothing is copied.
    Expression(const GPUMemory<T>& array) : term_(detail::Access::array(array)) {}

    /// Arithmetic on a small integer gives int32, and on a Half float. As in C++, that can be assigned back,
    /// and an integer then keeps its low bits.
    template <std::same_as<detail::Promoted<T>> Wide>
    Expression(const Expression<Wide>& wide) requires(!std::same_as<T, Wide>)
        : term_(detail::Operation::cast, element_traits<T>::type, {detail::Access::term(wide)}) {}

    template <Element Small>
    operator GPUMemory<Small>() const
        requires(!std::same_as<Small, T> && std::same_as<detail::Promoted<Small>, T>) {
        return Expression<Small>(*this).eval();
    }

    std::size_t size() const noexcept { return shape().size(); }
    Shape shape() const noexcept { return term_.shape(); }
    GPU gpu() const { return detail::Access::wrap<GPU>(term_.device()); }

    /// Runs the expression into a new array, without waiting. Each call runs it again.
    [[nodiscard]] GPUMemory<T> eval() const { return detail::Access::wrap<GPUMemory<T>>(term_.evaluate()); }
    operator GPUMemory<T>() const { return eval(); }

    /// These run the expression, and read the result as GPUMemory's do.
    [[nodiscard]] std::vector<T> read() const { return eval().read(); }
    void read(std::span<T> out, std::size_t offset = 0) const { eval().read(out, offset); }
    [[nodiscard]] Readback<T> read_async() const { return eval().read_async(); }

private:
    friend detail::Access;
    explicit Expression(detail::Term term) noexcept : term_(std::move(term)) {}

    detail::Term term_;
};

namespace detail {

template <class X>
inline constexpr bool is_array = false;
template <class T>
inline constexpr bool is_array<GPUMemory<T>> = true;
template <class T>
inline constexpr bool is_array<Expression<T>> = true;

}  // namespace detail

/// A GPUMemory or an Expression.
template <class X>
concept DeviceArray = detail::is_array<X>;

namespace detail {

template <class T>
Term term_of(const GPUMemory<T>& array) {
    return Term(Access::array(array));
}

template <class T>
Term term_of(const Expression<T>& expression) {
    return Access::term(expression);
}

}  // namespace detail
}  // namespace fragpu
