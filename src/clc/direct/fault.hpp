// Reads the record that shaders/runtime/direct_fault.glsl writes. Its first word is not 0.
#pragma once

#include <cstdint>
#include <span>

#include "clc/plan.hpp"
#include "compiler/clc/direct/outline.hpp"
#include "core/fault_records.hpp"

namespace fragpu::clc::direct {

using Record = detail::FaultRecords::Record;

/// Where an item failed, or null if the driver cut a loop.
const compiler::clc::direct::Site* failed_site(const compiler::clc::direct::Outline& outline,
                                               const Record& record);

/// For a launch with those arguments, that was no trial.
Error error_of(const Code& code, const compiler::clc::direct::Outline& outline,
               std::span<const std::uint32_t> arguments, const Record& record);

}  // namespace fragpu::clc::direct
