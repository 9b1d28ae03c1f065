// Which built-in function a call means.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/clc/types.hpp"
#include "compiler/syntax/source.hpp"

namespace fragpu::compiler::clc {

/// One overload.
struct Builtin {
    std::string name{};
    std::vector<Type> parameters{};  ///< One for each argument, which converts to it.
    Type result{};
    std::string refusal{};  ///< Why a kernel with this call cannot run, if fragpu leaves the overload out.
};

/// `convert_T`, `as_T` and `printf` are among them. Those of images are not.
bool is_builtin(std::string_view name);

/// The overload for arguments of these types, in which arrays have become pointers. Throws at `offset` if
/// none fits or several do.
Builtin resolve_builtin(const Source& source, std::size_t offset, std::string_view name,
                        std::span<const Type> arguments);

}  // namespace fragpu::compiler::clc
