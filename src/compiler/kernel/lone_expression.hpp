// One expression of the kernel language with no kernel round it, such as the operation of reduce().
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/kernel/library.hpp"

namespace fragpu::compiler {

struct LoneExpression {
    struct Parameter {
        std::string name;
        Scalar type;
    };

    std::string name;  ///< It stands for the file in errors.
    std::vector<Parameter> parameters;
    Scalar result;
    std::string text;
};

/// A function of the parameters, which has no effect. Its value converts to the result as `return` has it.
/// Throws Errc::compile_failed for a mistake in the text, showing the place.
ir::Function parse(const LoneExpression& expression, Library& library);

}  // namespace fragpu::compiler
