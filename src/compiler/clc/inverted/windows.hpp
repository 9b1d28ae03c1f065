#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "compiler/clc/inverted/clusters.hpp"

namespace fragpu::compiler::clc::inverted {

/// The bytes of an array that are computed afresh: none, all, or a run of texels, which may pass its end. Or
/// they are a *column*: the texels that hold the bytes `first`, `first + pitch` and so on.
struct Window {
    Form first{};  ///< It may depend on the dials.
    std::int64_t size = 0;
    std::int64_t pitch = 0;

    bool is_column() const { return pitch > 0; }
};

/// Of all the places that the cluster has, as a divisor of the widest element.
std::int64_t alignment_of(const Cluster& cluster, TexelFormat format);

/// For the setting's array `at`, given all the clusters of the trace.
Window window_of(Trace& trace, const Setting& setting, std::span<const Cluster> all, std::size_t at);

}  // namespace fragpu::compiler::clc::inverted
