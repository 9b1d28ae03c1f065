// The GLSL functions that fragpu supplies, as pieces from which each kernel takes what it needs.
//
// A file of them in shaders/runtime/ is listed in helper_library.cpp, and follows three rules:
// - A piece starts after a blank line, in the first column. It defines the first `fragpu_` name in it,
//   and needs every earlier piece whose name it uses.
// - `fragpu_lib_NAME` is what a kernel calls as NAME.
// - `fragpu_constant_NAME`, if there is one, is a macro that stands for it in constant expressions.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <fragpu/options.hpp>

#include "kernel/dialect.hpp"

namespace fragpu::kernel {

using NameSet = std::set<std::string, std::less<>>;

/// The pieces that apply to one dialect and one kind of maths.
class HelperLibrary {
public:
    HelperLibrary(const Dialect& dialect, Math math);

    bool defines(std::string_view name) const;

    /// The pieces that define these names and all that they need, in order and without comments.
    std::string code_for(NameSet names) const;

    struct Piece;

private:
    std::vector<const Piece*> pieces_;
    std::set<std::string_view> names_;
};

}  // namespace fragpu::kernel
