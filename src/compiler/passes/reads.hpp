#pragma once

#include <span>

#include "compiler/ir/arithmetic.hpp"
#include "compiler/variant.hpp"

namespace fragpu::compiler {

/// Whether a read with these operands is inside its array.
ir::Value is_inside(ir::Builder& builder, const ir::Values& operands);

/// Turns the reads of one texel's elements into fetches.
class Reads {
public:
    /// Makes the fetches for all near reads at once, so that every element has them at hand.
    Reads(ir::Builder& builder, const Plan& plan, const Variant& variant, std::span<const Parameter> inputs,
          ir::Value texel);

    /// The value of `read` for the element in `lane`. `operands` stand for the read's own.
    ir::Value lower(const ir::Instruction& read, const ir::Values& operands, int lane);

    /// One component of an element at any indices.
    ir::Value anywhere(const ir::Values& operands, std::size_t component);

private:
    /// A fetched texel, and which of its elements is meant.
    struct Place {
        ir::Value texel, lane;
    };

    const Parameter& input_of(ir::Value array) const {
        return inputs_[static_cast<std::size_t>(array->number)];
    }
    bool is_shared(const NearRead& read) const;
    Place near_place(const NearRead& read, int lane);
    ir::Value fetch(ir::Value array, ir::Value texel);
    ir::Value unpack(ElementType type, const Place& place, std::size_t component);

    ir::Builder& builder_;
    ir::Arithmetic arithmetic_;
    const Plan& plan_;
    const Variant& variant_;
    std::span<const Parameter> inputs_;
    ir::Value texel_;
};

}  // namespace fragpu::compiler
