// The untyped core of <fragpu/opencl.hpp>. Not part of the public interface.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>

namespace fragpu::opencl::detail {

struct BufferState;
struct KernelState;
struct Queue;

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
    const void* value;  ///< The number, or the BufferState.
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

/// Sizes and offsets count elements.
class Storage {
public:
    Storage() noexcept;
    Storage(std::shared_ptr<Queue> queue, std::size_t size, std::size_t element_bytes);
    Storage(Storage&& other) noexcept;
    Storage& operator=(Storage&& other) noexcept;
    ~Storage();

    /// Null if the handle is empty.
    const BufferState* state() const noexcept { return state_.get(); }

    std::size_t size() const noexcept;
    void read(void* out, std::size_t count, std::size_t offset) const;
    void write(const void* values, std::size_t count, std::size_t offset);
    void clear();

private:
    std::unique_ptr<BufferState> state_;
};

}  // namespace fragpu::opencl::detail
