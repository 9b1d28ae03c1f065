#pragma once

#include <string>
#include <string_view>

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler::ir {

std::string_view to_string(Type type);
std::string_view to_string(Op op);

/// The function as text, an instruction a line, for golden files and for whoever works on a pass.
std::string dump(const Function& function);

}  // namespace fragpu::compiler::ir
