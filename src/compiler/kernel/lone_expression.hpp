// One expression of the kernel language with no kernel round it, such as the operation of reduce().
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <fragpu/element.hpp>

#include "compiler/kernel/library.hpp"

namespace fragpu::compiler {

struct LoneExpression {
    struct Parameter {
        std::string name;
        ElementType type;
    };

    std::string name;  ///< It stands for the file in errors.
    std::vector<Parameter> parameters;
    ElementType result;
    std::string text;
    std::string statements{};  ///< They come before it, and may declare what it uses.
};

/// A function of the scalars of the parameters' values, which has no effect. Its value converts to the result
/// as `return` has it. Throws Errc::compile_failed for a mistake in the text, showing the place.
ir::Function parse(const LoneExpression& expression, Library& library);

}  // namespace fragpu::compiler
