#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <fragpu/signature.hpp>

#include "core/array.hpp"
#include "core/run.hpp"

namespace fragpu::algorithms {

/// One run of a file of shaders/kernels/. Unlike a Step it is in the kernel language, so it has every type
/// and gets the compiler's schedules. The calls below make up its parameter list. Whoever uses it has a
/// Device::Call.
class OwnKernel {
public:
    /// `type` is the result's, and `T` in the file.
    OwnKernel(detail::Device& device, std::string_view file, ElementType type);

    OwnKernel& define(std::string_view name, std::size_t value);
    OwnKernel& array(std::string_view name, const detail::ArrayData& array, Edge edge = Edge::zero);

    /// `type` is as a parameter list spells it.
    OwnKernel& number(std::string_view name, double value, std::string_view type);
    template <std::integral Whole>
    OwnKernel& number(std::string_view name, Whole value) {
        return number(name, static_cast<double>(value), "int");
    }

    detail::ArrayData make(const Shape& shape);

    /// The same for a file that uses lines.glsl. The shape is {outer, length} or {outer, length, inner}.
    detail::ArrayData make_lines(const Shape& shape);

private:
    detail::Device& device_;
    std::vector<std::string_view> files_;
    ElementType type_;
    std::string parameters_, macros_;
    std::vector<detail::Bound> arguments_;
};

}  // namespace fragpu::algorithms
