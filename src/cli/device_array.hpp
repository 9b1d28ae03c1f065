#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <variant>

#include <fragpu/fragpu.hpp>

#include "cli/types.hpp"

namespace fragpu::cli {

template <class... T>
using MemoryOfAny = std::variant<GPUMemory<T>...>;

/// A GPUMemory whose element type is chosen at run time.
using DeviceArray =
    MemoryOfAny<float, double, std::int32_t, std::uint32_t, std::uint8_t, std::array<float, 2>,
                std::array<float, 4>, std::array<std::uint8_t, 4>, std::int8_t, std::int16_t, std::uint16_t,
                std::int64_t, std::uint64_t, Half, std::complex<float>, std::complex<double>>;

DeviceArray zeros(const GPU& gpu, ElementType type, const Extents& extents);

/// `array` holds the components of elements of `type`, which are broadcast to the extents.
DeviceArray upload(const GPU& gpu, ElementType type, HostArray array, const Extents& extents);

/// Vector elements add a last axis to `extents`.
HostArray download(const DeviceArray& array, Extents extents);

}  // namespace fragpu::cli
