#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "compiler/kernel/types.hpp"

namespace fragpu::compiler {

/// A function's parameter or result.
struct Formal {
    Type type{};
    std::string name{};
    std::size_t offset = 0;
    bool is_in = true;
    bool is_out = false;
    bool is_const = false;
};

/// One of the functions that share a name. Its IR takes the scalars of all that goes in, and gives those of
/// its result and then of all that comes out.
struct Overload {
    std::string name{};
    std::size_t offset = 0;
    Formal result{};
    std::vector<Formal> formals{};
    ir::Function* function = nullptr;  ///< Null in the library, which compiles a function at its first call.
    bool is_static = false;            ///< It is the library's, and hidden from users.
};

using Overloads = std::vector<const Overload*>;

}  // namespace fragpu::compiler
