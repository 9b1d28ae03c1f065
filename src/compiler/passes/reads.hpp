#pragma once

#include <span>

#include "compiler/ir/arithmetic.hpp"
#include "compiler/variant.hpp"

namespace fragpu::compiler {

/// Whether a read with these operands is inside its array.
ir::Value is_inside(ir::Builder& builder, const ir::Values& operands);

/// Spells out what reads do at an array's edges, and how their elements are stored. In each function,
/// `operands` stand for the read's own.
class Reads {
public:
    Reads(ir::Builder& builder, const Plan& plan, const Variant& variant, std::span<const Parameter> inputs);

    /// Makes the fetches for all near reads of a texel at once, so that each of its elements has them at
    /// hand.
    void fetch_near(ir::Value texel);

    /// The value of `read` for the element in `lane` of that texel.
    ir::Value in_lane(const ir::Instruction& read, const ir::Values& operands, int lane);

    /// Its value for an element that is anywhere in the result.
    ir::Value alone(const ir::Instruction& read, const ir::Values& operands);

    /// One component of an element. A bit of `inside` says that the index along that axis needs no test.
    ir::Value anywhere(const ir::Values& operands, std::size_t component, unsigned inside = 0);

private:
    const Parameter& input_of(ir::Value array) const {
        return inputs_[static_cast<std::size_t>(array->number)];
    }
    unsigned axes_inside(const ir::Instruction& read) const;
    bool is_shared(const NearRead& read) const;
    bool is_shared_all_the_way(const NearRead& read) const;
    ir::Value clamped(const ir::Instruction& read, const ir::Values& operands, NearRead place, int lane,
                      std::size_t axis);
    ir::Value near_value(const ir::Instruction& read, const NearRead& place, int lane);
    ir::Value near_channel(const NearRead& read, int lane, std::size_t part);

    ir::Builder& builder_;
    ir::Arithmetic arithmetic_;
    const Plan& plan_;
    const Variant& variant_;
    std::span<const Parameter> inputs_;
    ir::Value texel_ = nullptr;
};

}  // namespace fragpu::compiler
