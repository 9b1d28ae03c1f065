#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "compiler/clc/general/protocol.hpp"

namespace fragpu::compiler::clc::general {

/// One pass of a work-item. Its sites and places point into the entry.
struct Resumable {
    /// It takes the entry's arguments and then the Settings as uniforms, and outputs one window.
    ir::Function code{};
    Windows windows{};
    Sites sites{};
    std::vector<ir::Value> places{};  ///< The instruction at each.
};

/// With a `start`, it only runs items that are at that place. Throws Errc::limit_exceeded if a Status cannot
/// count the kernel's places or entries.
Resumable make_resumable(const Entry& entry, const Variant& variant, std::optional<std::uint32_t> start = {});

}  // namespace fragpu::compiler::clc::general
