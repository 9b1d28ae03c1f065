#pragma once

#include <fragpu/options.hpp>

#include "compiler/syntax/token.hpp"
#include "compiler/target.hpp"

namespace fragpu::compiler {

/// The source's tokens, with its directives carried out and its macros expanded. The files that it
/// includes are added to it.
Tokens preprocess(Source& source, const Target& target, const Include& include);

}  // namespace fragpu::compiler
