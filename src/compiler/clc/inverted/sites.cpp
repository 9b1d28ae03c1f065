#include "compiler/clc/inverted/sites.hpp"

#include <algorithm>
#include <bit>

#include "compiler/clc/inverted/indexer.hpp"

namespace fragpu::compiler::clc::inverted {
namespace {

constexpr int site_bits = 31;

}  // namespace

Sites::Sites(const Inversion& inversion, const Sweep& sweep) : inversion_(inversion), sweep_(sweep) {
    for (const Touch& touch : inversion.trace.touches) {
        if (!touch.place) touches_.push_back(&touch);
    }
    const std::size_t count = touches_.size() * static_cast<std::size_t>(sweep.units_in_element());
    low_bits_ = std::countr_zero(std::bit_ceil(count + 1));
}

void Sites::check(ir::Builder& builder, const Touch& touch, std::int64_t unit, ir::Value holds,
                  ir::Value distance) const {
    using ir::Op;
    const auto at = static_cast<std::size_t>(std::ranges::find(touches_, &touch) - touches_.begin());
    const std::int64_t reach = std::int64_t{1} << (site_bits - low_bits_ - 1);
    const ir::Value is_near =
        builder.inside(builder.op(Op::add, {distance, builder.integer(reach)}), builder.integer(2 * reach));
    const ir::Value kept = builder.op(
        Op::bit_and, {builder.select(is_near, distance, builder.integer(0)), builder.integer(2 * reach - 1)});
    const ir::Value detail = builder.op(Op::shift_left, {kept, builder.integer(low_bits_)});
    const std::uint64_t parameter =
        at + touches_.size() * static_cast<std::size_t>(unit);  // As in a Fault's code.
    builder.add({.op = Op::check,
                 .operands = {holds, builder.convert(ir::Type::u32, detail)},
                 .number = parameter << 8U});
}

Sites::Finding Sites::find(const std::vector<Fault>& faults, std::uint32_t site, std::size_t element) const {
    const std::size_t number = faults.at((site & ((1U << low_bits_) - 1)) - 1).parameter;
    const std::int64_t distance = static_cast<std::int32_t>(site << 1U) >> (low_bits_ + 1);
    Finding found{*touches_[number % touches_.size()], {}, distance};
    if (distance > 0)
        found.offset += inversion_.setting.buffers[found.touch.object()].size - found.touch.bytes();

    // With constants for its inputs, the code that finds the owner folds to the ids.
    ir::Builder builder;
    Indexer indexer(builder, inversion_.trace.unknowns,
                    [&](std::int64_t each) { return builder.integer(each); }, {});
    indexer.find_owner(sweep_, builder.integer(static_cast<std::int64_t>(element)),
                       static_cast<std::int64_t>(number / touches_.size()));
    for (std::size_t axis = 0; axis < found.item.size(); ++axis) {
        const ir::Value id = indexer.value(inversion_.trace.ids[Entry::argument_of(Query::global_id, axis)]);
        found.item[axis] = static_cast<std::uint32_t>(id->number);
    }
    return found;
}

}  // namespace fragpu::compiler::clc::inverted
