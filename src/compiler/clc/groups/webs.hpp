#pragma once

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler::clc::groups {

/// A *web* is the stores and loads of a single cell that can reach each other. An `int i` that first walks an
/// item's elements, and then counts the group's steps, has two, and only the first differs by item.
ir::Function with_a_variable_for_each_web(const ir::Function& function);

}  // namespace fragpu::compiler::clc::groups
