// For a caller that derives a parameter list from the text that will use it, as `fragpu run` does.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <fragpu/options.hpp>

#include "compiler/kernel/module.hpp"

namespace fragpu::compiler {

/// For each name that is followed by brackets, how many arguments its first call has.
using Calls = std::map<std::string, std::size_t>;

Calls calls_in(TokenSpan tokens);

/// What can be learnt from a kernel before its parameters are known.
struct Outline {
    std::size_t indices = 1;
    std::vector<Module::Result> results;
    Calls calls;
};

/// Throws what GPU::program() would for a mistake in a directive, or in the header of `gpu`.
Outline outline_of(std::string_view source, const ProgramOptions& options, const Target& target);

}  // namespace fragpu::compiler
