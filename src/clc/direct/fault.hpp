// Reads the record that shaders/runtime/direct_fault.glsl writes. Its first word is not 0.
#pragma once

#include <cstdint>
#include <span>

#include "clc/plan.hpp"
#include "compiler/clc/direct/outline.hpp"
#include "core/fault_records.hpp"

namespace fragpu::clc::direct {

using Record = detail::FaultRecords::Record;

/// The turns that an item may take in loops that might never end, in a launch that cannot be undone.
inline constexpr std::uint32_t most_fuel = 1U << 26U;

/// Where an item failed, or null if the driver cut a loop.
const compiler::clc::direct::Site* failed_site(const compiler::clc::direct::Outline& outline,
                                               const Record& record);

/// For a launch with those arguments, in which no loop was cut.
Error error_of(const Code& code, const compiler::clc::direct::Outline& outline,
               std::span<const std::uint32_t> arguments, const Record& record);

}  // namespace fragpu::clc::direct
