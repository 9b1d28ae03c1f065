#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <variant>

#include <fragpu/fragpu.hpp>

namespace fragpu::playground {

template <class... Elements>
struct AnyOf {
    using Array = std::variant<GPUMemory<Elements>...>;
    using Read = std::variant<Readback<Elements>...>;
};
using AnyElement = AnyOf<float, std::array<float, 2>, std::array<float, 4>, std::int32_t, std::uint32_t,
                         std::uint8_t, std::array<std::uint8_t, 4>, double>;

/// A GPUMemory and a Readback whose element type is chosen at run time.
using AnyArray = AnyElement::Array;
using AnyReadback = AnyElement::Read;

AnyArray zeros(const GPU& gpu, ElementType type, const Shape& shape);

Output output_of(AnyArray& array);

/// The argument of an array parameter, for a result of `shape`. `values` is a GLSL expression of `i`, `row`
/// and `col`, or "@" and the name of a workload's input. Its errors are in a file named "argument NAME".
AnyArray make_argument(const GPU& gpu, const Signature::Parameter& parameter, const std::string& values,
                       const Shape& shape);

}  // namespace fragpu::playground
