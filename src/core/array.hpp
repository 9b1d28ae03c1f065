#pragma once

#include <memory>
#include <string_view>

#include <fragpu/detail/array.hpp>

#include "core/array_data.hpp"
#include "core/device.hpp"

namespace fragpu::detail {

class Snapshot;

struct ArrayState {
    ArrayState(std::shared_ptr<Device> owner, ArrayData values)
        : device(std::move(owner)), data(std::move(values)) {}
    ArrayState(const ArrayState&) = delete;
    ArrayState& operator=(const ArrayState&) = delete;
    ~ArrayState();

    std::shared_ptr<Device> device;
    ArrayData data;
    mutable std::weak_ptr<Snapshot> snapshot;  ///< The last that expressions took; see array/snapshot.hpp.
};

inline Array make_array(std::shared_ptr<Device> device, ArrayData data) {
    return Array(std::make_unique<ArrayState>(std::move(device), std::move(data)));
}

/// Throws Errc::empty_handle, naming the call, if the array is empty.
ArrayState& require(const Array& array, std::string_view call);

// Whoever calls these has a Device::Call.

/// With undefined contents.
ArrayData allocate(Device& device, ElementType type, const Shape& shape);
ArrayData upload(Device& device, HostView values, const Shape& shape);
/// Waits, and throws if the work that gave the values failed. The elements exist.
void download(Device& device, const ArrayData& data, void* out, std::size_t count, std::size_t offset = 0);

}  // namespace fragpu::detail
