#pragma once

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler::clc::direct {

/// Takes the constant out of each index that an invocation makes of an offset in bytes, as in `((at + 3) * 4)
/// >> 2`. A driver cannot, since it does not know that an access which is made is inside its memory. Accesses
/// at fixed distances then share one address.
ir::Function share_indices(const ir::Function& invocation);

}  // namespace fragpu::compiler::clc::direct
