// From OpenCL C to IR, in pure functions:
//
//     build(sources)             -> Unit     once for a program. It needs no device
//     lower(unit, kernel, ...)   -> Entry    once for each kernel that is used
//
// plans/ makes shaders of an Entry.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <fragpu/options.hpp>

#include "compiler/clc/entry.hpp"
#include "compiler/clc/tree.hpp"
#include "compiler/kernel/library.hpp"

namespace fragpu::compiler::clc {

struct SourceFile {
    std::string name = "kernel";  ///< What messages call it.
    std::string text{};
    std::string options{};  ///< As clBuildProgram takes them.
    /// Is asked for a name as it is written, and then for it in each folder of a `-I`.
    Include include{};
};

/// Throws Errc::bad_argument for an option that OpenCL 1.2 does not have.
void check_options(std::string_view options);

enum class Linking { partial, whole };

/// Checks the sources, and links them: one can use what another defines. Throws Errc::compile_failed with
/// the line and a caret, Errc::limit_exceeded, or what check_options() throws. Only if the linking is
/// `partial` may something be used and not defined, and then no kernel can be lowered.
std::unique_ptr<const Unit> build(std::span<const SourceFile> sources, Linking linking = Linking::whole);

/// The kernel has no refusal. Throws Errc::limit_exceeded, or Errc::compile_failed for a mistake in a call of
/// `printf`. The entry refers to the library.
Entry lower(const Unit& unit, const Function& kernel, Library& library);

}  // namespace fragpu::compiler::clc
