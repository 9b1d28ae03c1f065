#pragma once

#include <span>
#include <string_view>

#include <fragpu/options.hpp>

#include "compiler/ir/builder.hpp"

namespace fragpu::compiler::ir {

/// The functions of shaders/library, for those who know the one that they want.
class Routines {
public:
    Routines() = default;
    Routines(const Routines&) = delete;
    Routines& operator=(const Routines&) = delete;
    virtual ~Routines() = default;

    /// Calls the function that takes exactly these scalars, and returns its first result.
    virtual Value call(Builder& builder, std::string_view name, const Values& arguments) = 0;

    /// Whether doubles are computed in integers.
    virtual bool doubles_are_soft() const = 0;
};

/// The one arithmetic of kernels, expressions and the command line: the builder's operations, defined for all
/// operands. shaders/library/operators.glsl has the definitions.
class Arithmetic {
public:
    /// The library's own code is not `guarded`: it keeps its shifts and conversions in range by itself.
    Arithmetic(Builder& builder, Routines& routines, bool guarded = true, Math math = Math::accurate)
        : builder_(builder), routines_(routines), guarded_(guarded), math_(math) {}

    /// As Builder::op(), for signed divisions too.
    Value op(Op op, const Values& operands);

    /// Between any of bool, i32, u32, f32 and f64.
    Value convert(Type type, Value value);

    Value call(std::string_view name, const Values& arguments) {
        return routines_.call(builder_, name, arguments);
    }

private:
    Builder& builder_;
    Routines& routines_;
    bool guarded_;
    Math math_;
};

/// Calls a function of the library. Constants are worked out at once, and a small function is expanded.
Values call_routine(Builder& builder, const Function& function, const Values& arguments);

}  // namespace fragpu::compiler::ir
