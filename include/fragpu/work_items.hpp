// What a run of OpenCL C takes, whether fragpu runs it (<fragpu/clc.hpp>) or a driver (<fragpu/opencl.hpp>).
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace fragpu::opencl {
namespace detail {

/// A number type of OpenCL C. Structs and arrays are `unknown`, and match every declaration.
struct Scalar {
    enum class Family { unknown, signed_integer, unsigned_integer, floating };

    Family family = Family::unknown;
    std::size_t bytes = 0;

    friend bool operator==(const Scalar&, const Scalar&) = default;
};

template <class T>
constexpr Scalar scalar_of() noexcept {
    if constexpr (std::floating_point<T>) return {Scalar::Family::floating, sizeof(T)};
    if constexpr (std::signed_integral<T>) return {Scalar::Family::signed_integer, sizeof(T)};
    if constexpr (std::unsigned_integral<T>) return {Scalar::Family::unsigned_integer, sizeof(T)};
    return {};
}

enum class Passing { scalar, buffer, local };

struct ArgumentView {
    Passing passing;
    Scalar scalar;
    const void* value;  ///< The number, or the state of the buffer.
    std::size_t element_bytes;
    std::size_t count;
};

[[noreturn]] void refuse_negative_work_items(std::int64_t count);

template <std::integral Count>
std::size_t work_items(Count count) {
    if constexpr (std::is_signed_v<Count>) {
        if (count < 0) refuse_negative_work_items(count);
    }
    return static_cast<std::size_t>(count);
}

}  // namespace detail

/// A type that can be copied to a device as bytes.
template <class T>
concept Plain = std::is_trivially_copyable_v<T> && !std::is_pointer_v<T> && !std::same_as<T, bool>;

/// Room for `count` elements in each work-group, for a `__local T*` parameter: `Local<int>{130}`.
template <Plain T>
struct Local {
    std::size_t count = 0;
};

/// Numbers of work-items along one to three dimensions, in OpenCL's order: `n`, `{width, height}`.
/// Throws Errc::bad_argument for a negative number.
class WorkSize {
public:
    template <std::integral... Counts>
    WorkSize(Counts... counts) requires(sizeof...(Counts) >= 1 && sizeof...(Counts) <= 3)
        : counts_{detail::work_items(counts)...}, dimensions_(sizeof...(Counts)) {}

    std::span<const std::size_t> counts() const noexcept { return {counts_.data(), dimensions_}; }

private:
    std::array<std::size_t, 3> counts_;
    std::size_t dimensions_;
};

}  // namespace fragpu::opencl
