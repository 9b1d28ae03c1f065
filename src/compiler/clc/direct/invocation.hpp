#pragma once

#include "compiler/clc/direct/variant.hpp"

namespace fragpu::compiler::clc::direct {

/// What one invocation does: the entry's code with the variant's guards, and with uniforms for its arguments.
///
/// An effect that has a `name` is a call of that in shaders/runtime/direct_*.glsl. In any other access, the
/// object is `4 * memory + lane`, and the operands start with an index that is inside the memory, and whether
/// the access is to be made. Each is of a whole word.
ir::Function invocation_of(const Entry& entry, const Outline& outline, const Variant& variant);

}  // namespace fragpu::compiler::clc::direct
