#pragma once

#include "kernel/dialect.hpp"
#include "kernel/token.hpp"

namespace fragpu::kernel {

/// The kernel's tokens with its directives carried out. Doing this here rather than in the driver
/// means that no macro can hide code from the analysis, or change the generated code around it.
Tokens preprocess(Source& source, const Dialect& dialect);

}  // namespace fragpu::kernel
