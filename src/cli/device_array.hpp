#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <variant>

#include <fragpu/fragpu.hpp>

#include "cli/types.hpp"

namespace fragpu::cli {

/// A GPUMemory whose element type is chosen at run time.
using DeviceArray =
    std::variant<GPUMemory<float>, GPUMemory<double>, GPUMemory<std::int32_t>, GPUMemory<std::uint32_t>,
                 GPUMemory<std::uint8_t>, GPUMemory<std::array<float, 2>>, GPUMemory<std::array<float, 4>>,
                 GPUMemory<std::array<std::uint8_t, 4>>>;

DeviceArray zeros(const GPU& gpu, ElementType type, const Extents& extents);

/// `values` holds the components of elements of `type`.
DeviceArray upload(const GPU& gpu, ElementType type, const Extents& extents, const Values& values);

/// Vector elements add a last axis to `extents`.
HostArray download(const DeviceArray& array, Extents extents);

}  // namespace fragpu::cli
