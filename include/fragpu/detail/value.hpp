// What an argument of a run can be. Not part of the public interface.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <variant>
#include <vector>

#include <fragpu/detail/array.hpp>

namespace fragpu::detail {

struct Binder;

/// Any C++ number. A double holds every value of every GLSL scalar type exactly, but not every 64-bit
/// integer.
struct Number {
    template <class T>
    Number(T number) requires std::is_arithmetic_v<T> : value(static_cast<double>(number)) {
        if constexpr (std::is_integral_v<T>) bits = static_cast<std::uint64_t>(number);
    }

    double value;
    std::optional<std::uint64_t> bits;  ///< Of an integer, in two's complement.
};

/// A host range, kept as an object so that its address and size are taken when the run starts.
struct HostObject {
    std::shared_ptr<const void> object;
    HostView (*view)(const void* object);
};

using Value = std::variant<Number, std::vector<double>, std::shared_ptr<const Array>, HostObject>;

/// A pointer that refers to `object` without owning it.
template <class T>
std::shared_ptr<const T> borrow(const T& object) noexcept {
    return {std::shared_ptr<void>(), std::addressof(object)};
}

/// Moves or copies `object` to the heap.
template <class T>
std::shared_ptr<const std::remove_cvref_t<T>> take_over(T&& object) try {
    return std::make_shared<std::remove_cvref_t<T>>(std::forward<T>(object));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

template <HostRange Range>
HostObject host_object(Range&& range) {
    using Object = std::remove_cvref_t<Range>;
    const auto view = [](const void* object) { return view_of(*static_cast<const Object*>(object)); };
    if constexpr (std::is_lvalue_reference_v<Range>) {
        return {borrow(range), view};
    } else {
        return {take_over(std::forward<Range>(range)), view};
    }
}

/// The components of a value such as a `glm::vec4`.
std::vector<double> components_of(ElementType type, const void* element);

}  // namespace fragpu::detail
