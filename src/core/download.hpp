#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>

#include "core/array_data.hpp"
#include "gl/fence.hpp"

namespace fragpu::detail {

class Device;

/// An array's values on their way to the host. Whoever uses it has a Device::Call, which need not wait.
class Download {
public:
    Download(Device& device, ArrayData data);

    const ArrayData& data() const { return data_; }

    /// Whether get() would return without waiting.
    bool is_ready(Device& device) const;

    /// Throws if the work that gave the values failed.
    void get(Device& device, std::span<std::byte> bytes) const;

private:
    const Verdicts& verdicts() const { return data_.texture ? data_.texture->verdicts : verdicts_; }

    ArrayData data_;                      // Its texture is kept only if there is no buffer.
    std::shared_ptr<gl::Handle> buffer_;  // Where the device puts the values.
    Verdicts verdicts_;                   // Those of a texture that is not kept.
    std::optional<gl::Fence> fence_;
};

}  // namespace fragpu::detail
