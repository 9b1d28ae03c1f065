#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include <fragpu/detail/array.hpp>
#include <fragpu/element.hpp>

namespace fragpu {

/// An array's values, as they were at GPUMemory::read_async(), on their way to the host.
/// Later runs and writes, or freeing the array, do not change them.
template <Element T>
class Readback {
public:
    /// An empty handle: it converts to false, and ready() and get() throw Errc::empty_handle.
    Readback() = default;

    explicit operator bool() const noexcept { return static_cast<bool>(read_); }

    /// Whether get() would return without waiting for the device. Never blocks.
    bool ready() const { return read_.ready(); }

    /// Waits for the values and returns them. May be called again.
    [[nodiscard]] std::vector<T> get() const {
        std::vector<T> values = detail::host_vector<T>(read_.size());
        read_.get(values.data());
        return values;
    }

private:
    friend detail::Access;
    explicit Readback(detail::PendingRead read) noexcept : read_(std::move(read)) {}

    detail::PendingRead read_;
};

}  // namespace fragpu
