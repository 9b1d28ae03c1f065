#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include <fragpu/detail/array.hpp>
#include <fragpu/element.hpp>
#include <fragpu/readback.hpp>
#include <fragpu/shape.hpp>

namespace fragpu {

class GPU;

/// An array on a GPU, with 1 to 4 axes. Move-only. It keeps its GPU alive. Offsets count elements, in
/// row-major order.
///
/// Default-constructed, moved-from and freed arrays are one empty state: it converts to false, has
/// size 0, and makes every call that needs data throw Errc::empty_handle.
template <Element T>
class GPUMemory {
public:
    using value_type = T;

    GPUMemory() = default;

    explicit operator bool() const noexcept { return array_.state() != nullptr; }

    std::size_t size() const noexcept { return shape().size(); }
    Shape shape() const noexcept { return array_.shape(); }

    /// The GPU that holds the array. Defined in <fragpu/gpu.hpp>.
    GPU gpu() const;

    /// All size() values, once earlier runs have finished.
    [[nodiscard]] std::vector<T> read() const {
        std::vector<T> values = detail::host_vector<T>(size());
        read(values);
        return values;
    }

    /// Copies `out.size()` elements, starting at `offset`, once earlier runs have finished.
    /// Throws Errc::out_of_range if they do not all exist.
    void read(std::span<T> out, std::size_t offset = 0) const { array_.read(out.data(), out.size(), offset); }

    /// Starts copying all values to the host, and returns at once.
    [[nodiscard]] Readback<T> read_async() const {
        return detail::Access::wrap<Readback<T>>(array_.read_async());
    }

    /// Replaces the elements from `offset` on. Earlier runs still see the old values.
    /// Throws Errc::out_of_range if the elements do not all exist.
    template <HostRange Range>
    void write(Range&& values,
               std::size_t offset = 0) requires std::same_as<std::ranges::range_value_t<Range>, T> {
        array_.write(detail::view_of(values), offset);
    }

    void write(std::initializer_list<T> values, std::size_t offset = 0) {
        array_.write(detail::view_of(values), offset);
    }

    /// Gives the same elements other extents, in place and at no cost.
    /// Throws Errc::shape_mismatch if the size would change.
    void reshape(const Shape& shape) { array_.reshape(shape); }

    /// A copy, made on the device, that keeps every bit.
    [[nodiscard]] GPUMemory clone() const { return GPUMemory(array_.clone()); }

    /// Gives the memory back, as the destructor would, and leaves the array empty.
    void free() noexcept { array_ = detail::Array(); }

private:
    friend detail::Access;
    explicit GPUMemory(detail::Array array) noexcept : array_(std::move(array)) {}

    detail::Array array_;
};

}  // namespace fragpu
