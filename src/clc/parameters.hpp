// What a kernel's parameters hold, for programs that make arguments at run time.
#pragma once

#include <vector>

#include <fragpu/clc.hpp>

#include "clc/plan.hpp"

namespace fragpu::clc {

/// Of a type that is neither an array nor a record.
ElementType component_of(const compiler::clc::Type& type);

/// See Parameter::scalars.
std::vector<Parameter::Scalar> scalars_in(const compiler::clc::Type& type);

std::vector<Parameter> parameters_of(const Code& code);

}  // namespace fragpu::clc
