#pragma once

#include <optional>
#include <span>

#include "clc/direct/fault.hpp"
#include "clc/mirror.hpp"

namespace fragpu::clc::direct {

/// Launches a shader that has a record, and waits for it. If anything failed, it puts back what the arrays
/// held, and returns the record.
std::optional<Record> try_on_arrays(detail::Device& device, std::span<const ArrayUse> arrays,
                                    detail::GridDispatch dispatch);

}  // namespace fragpu::clc::direct
