#pragma once

#include <span>
#include <vector>

#include "compiler/passes/reads.hpp"

namespace fragpu::compiler {

struct Lane {
    ir::Values indices;
    ir::Value exists =
        nullptr;  ///< It is inside the result. The first lane is. The others then give any values.
};

/// Adds one copy of `element` in which all the lanes of a tile go through its loops together, and returns
/// each one's results. A value that lanes share is computed once, and so is a read.
std::vector<ir::Values> join_lanes(ir::Builder& builder, const ir::Function& element, Tile tile,
                                   std::span<const Lane> lanes, Reads& reads);

}  // namespace fragpu::compiler
