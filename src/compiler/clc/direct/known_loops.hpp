#pragma once

#include <optional>

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler::clc::direct {

/// Unrolls the outermost short loops whose turns follow from constants alone, in any way: those of a tree
/// that halves its step between barriers too. Needs propagate(), before and after. Nothing if there are none.
std::optional<ir::Function> unroll_known_loops(const ir::Function& function);

}  // namespace fragpu::compiler::clc::direct
