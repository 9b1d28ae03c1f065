#pragma once

#include <emscripten/val.h>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fragpu/clc.hpp>

#include "any_array.hpp"

namespace fragpu::playground {

/// What a `__global` or `__constant` parameter points to: elements of any type, in a shape.
class OpenClBuffer {
public:
    /// `fills` has one text for all the scalars of an element, or one for each; see make_argument().
    /// The parameter must list its scalars.
    OpenClBuffer(const GPU& gpu, clc::Parameter parameter, const Shape& shape,
                 const std::vector<std::string>& fills);

    AnyArray& memory() { return memory_; }

    /// As read_out() gives it, for the scalar with that path. For any other path it gives all the scalars of
    /// a vector that can be a colour, or else the first.
    emscripten::val read(std::string_view path) const;

    /// `{name, shape, paths, columns}`, with a typed array for each scalar of the first elements.
    emscripten::val preview() const;

private:
    using Scalars = std::span<const clc::Parameter::Scalar>;

    std::vector<std::byte> read_bytes(std::size_t elements) const;

    /// These scalars, which have one type, of each element.
    emscripten::val pick(std::span<const std::byte> bytes, Scalars scalars) const;

    clc::Parameter parameter_;
    Shape shape_;
    AnyArray memory_;
};

}  // namespace fragpu::playground
