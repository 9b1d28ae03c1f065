// OpenCL C's arithmetic on scalars, as IR.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/clc/operators.hpp"
#include "compiler/ir/builder.hpp"
#include "compiler/kernel/library.hpp"

namespace fragpu::compiler::clc {

/// A scalar of OpenCL C. An integer of 8 or 16 bits is held in an i32, and one of 64 bits in two u32.
struct Number {
    ir::Type type = ir::Type::none;
    ir::Value low = nullptr;
    ir::Value high = nullptr;  ///< Only of 64-bit integers.
};

/// The IR's type of `low`, and of `high`.
constexpr ir::Type held_as(ir::Type scalar) {
    if (!is_integer(scalar) || scalar == ir::Type::u32) return scalar;
    return is_narrow(scalar) ? ir::Type::i32 : ir::Type::u32;
}

class Numbers {
public:
    Numbers(ir::Builder& builder, Library& library, Math math)
        : builder_(builder), library_(library), math_(math) {}

    ir::Builder& builder() const { return builder_; }
    Library& library() const { return library_; }
    Math math() const { return math_; }

    /// `bits` are as in an IR constant.
    Number constant(ir::Type type, std::uint64_t bits) const;

    /// `-` or `~`.
    Number unary(Operator op, const Number& a) const;

    /// Of two numbers of one type, which the result has too, unless it is a comparison's bool. Integers
    /// wrap, and a shift's count is taken modulo the width. Not `&&` or `||`.
    Number binary(Operator op, const Number& a, const Number& b) const;

    /// As a cast does.
    Number convert(ir::Type type, const Number& a) const;

    Number select(ir::Value condition, const Number& yes, const Number& no) const;

    /// As it is in memory: one u32, with zeros above a narrow integer, or two for 64 bits.
    ir::Values words_of(const Number& a) const;
    Number of_words(ir::Type type, const ir::Values& words) const;

    /// The function of shaders/library that takes these types, or ints for narrower ones. What it gives is
    /// converted to `result`.
    Number call(ir::Type result, const std::string& name, const std::vector<Number>& arguments) const;

private:
    ir::Builder& builder_;
    Library& library_;
    Math math_;
};

}  // namespace fragpu::compiler::clc
