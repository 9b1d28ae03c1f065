#pragma once

#include <cstddef>
#include <memory>

#include <fragpu/detail/array.hpp>

#include "core/device.hpp"
#include "gl/texture.hpp"
#include "support/texel.hpp"

namespace fragpu::detail {

struct ArrayState {
    /// A new array with undefined contents. The caller has a Device::Call.
    ArrayState(std::shared_ptr<Device> owner, ElementType element_type, const Shape& extents);
    ArrayState(const ArrayState&) = delete;
    ArrayState& operator=(const ArrayState&) = delete;
    ~ArrayState();

    std::size_t texels() const { return texels_for(type, shape.size()); }
    std::size_t bytes() const { return shape.size() * size_in_bytes(type); }

    /// Another texture that fits this array.
    std::shared_ptr<gl::Texture> new_texture() const {
        return device->pool().texture(texel_format(type), texels());
    }

    /// Whether something else still needs the texture as it is, so that a change must go to a new one.
    bool is_shared() const { return texture.use_count() > 1; }

    std::shared_ptr<Device> device;
    ElementType type;
    Shape shape;
    std::shared_ptr<gl::Texture> texture;
};

/// A new array with these values. The caller has a Device::Call.
std::unique_ptr<ArrayState> upload_array(std::shared_ptr<Device> device, HostView values, const Shape& shape);

}  // namespace fragpu::detail
