#pragma once

#include <emscripten/val.h>

#include <array>
#include <complex>
#include <cstdint>
#include <variant>

#include <fragpu/fragpu.hpp>

namespace fragpu::playground {

template <class... Elements>
using ArrayOfAny = std::variant<GPUMemory<Elements>...>;

/// A GPUMemory whose element type is chosen at run time.
using AnyArray =
    ArrayOfAny<float, std::array<float, 2>, std::array<float, 4>, std::int32_t, std::uint32_t, std::uint8_t,
               std::array<std::uint8_t, 4>, double, std::int8_t, std::int16_t, std::uint16_t, std::int64_t,
               std::uint64_t, Half, std::complex<float>, std::complex<double>>;

/// Calls `work` with an element of the C++ type for `type`.
template <std::size_t Index = 0, class Work>
auto with_element(ElementType type, const Work& work) {
    using T = typename std::variant_alternative_t<Index, AnyArray>::value_type;
    if constexpr (Index + 1 < std::variant_size_v<AnyArray>) {
        if (element_traits<T>::type != type) return with_element<Index + 1>(type, work);
    }
    return work(T{});
}

/// Throws Errc::out_of_memory, and does not try, for an array so large that a browser may drop its context.
AnyArray zeros(const GPU& gpu, ElementType type, const Shape& shape);

Shape shape_of(const AnyArray& array);

Output output_of(AnyArray& array);

/// A shape for JavaScript.
emscripten::val extents_of(const Shape& shape);

/// `{values, shape}` for JavaScript, once the device has computed the array.
emscripten::val read_out(const AnyArray& array);

}  // namespace fragpu::playground
