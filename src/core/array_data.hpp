#pragma once

#include <cstddef>
#include <memory>

#include <fragpu/element.hpp>
#include <fragpu/shape.hpp>

#include "gl/texture.hpp"
#include "support/texel.hpp"

namespace fragpu::detail {

/// An array's values at one moment. A copy shares the texture, and keeps those values: whoever
/// changes an array whose texture is shared moves it to a new one first.
struct ArrayData {
    ElementType type = ElementType::float32;
    Shape shape;
    std::shared_ptr<gl::Texture> texture;

    std::size_t texels() const { return texels_for(type, shape.size()); }
    std::size_t bytes() const { return shape.size() * size_in_bytes(type); }
    bool is_shared() const { return texture.use_count() > 1; }
};

}  // namespace fragpu::detail
