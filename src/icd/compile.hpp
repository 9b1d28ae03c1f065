// From sources to what a program holds. A mistake in them is a Build with CL_BUILD_ERROR and its log.
#pragma once

#include <string>

#include "icd/program.hpp"

namespace fragpu::icd {

/// Looks for what the source includes among the headers and then on the disk, and keeps that in the binary.
Build compile_source(const std::string& text, const std::string& options, const Module::Files& headers,
                     Binary::Kind kind);

/// Compiles the modules again, with the options and files that they hold.
Build compile_binary(Binary binary);

}  // namespace fragpu::icd
