#include "compiler/clc/inverted/sites.hpp"

#include <algorithm>
#include <bit>

namespace fragpu::compiler::clc::inverted {
namespace {

using ir::Op;

std::vector<const Touch*> touches_that_may_fail(const Trace& trace) {
    std::vector<const Touch*> touches;
    for (const Touch& touch : trace.touches) {
        if (!touch.place) touches.push_back(&touch);
    }
    return touches;
}

/// Each unit has a fault for each touch.
int bits_for_faults(const Sweep& sweep, std::size_t touches) {
    return std::countr_zero(std::bit_ceil(touches * static_cast<std::size_t>(sweep.units_in_element()) + 1));
}

/// Of the last place in its buffer where a load could be.
std::int64_t last_offset(const Inversion& inversion, const Touch& load) {
    return inversion.setting.buffers[load.object()].size - load.bytes();
}

}  // namespace

FirstFault::FirstFault(ir::Builder& builder, const Inversion& inversion, const Sweep& sweep,
                       std::int64_t unit, Reporting reporting)
    : builder_(builder),
      inversion_(inversion),
      sweep_(sweep),
      unit_(unit),
      reporting_(reporting),
      touches_(touches_that_may_fail(inversion.trace)) {
    for (const ir::VariableRef& variable : {touch_, offset_}) builder.store(variable, builder.integer(0));
    builder.store(is_sound_, builder.boolean(true));
}

void FirstFault::unless(ir::Value holds, const Touch& touch, ir::Value offset) {
    if (reporting_ == Reporting::alarm)
        return builder_.store(is_sound_, builder_.both(builder_.load(is_sound_), holds));
    const ir::Value has_failed = builder_.op(Op::less, {builder_.integer(0), builder_.load(touch_)});
    const ir::Value is_first = builder_.opposite(builder_.either(holds, has_failed));
    builder_.store_if(is_first, offset_, offset);
    builder_.store_if(is_first, touch_,
                      builder_.integer(std::ranges::find(touches_, &touch) - touches_.begin() + 1));
}

/// A distance is negative before the buffer, positive after it, and 0 if it does not fit.
void FirstFault::report(Inputs& inputs) {
    constexpr int site_bits = 31;
    if (reporting_ == Reporting::alarm) return add_check(builder_, builder_.load(is_sound_), {});
    const int low_bits = bits_for_faults(sweep_, touches_.size());
    const std::int64_t reach = std::int64_t{1} << (site_bits - low_bits - 1);
    const auto op = [this](Op which, ir::Value a, std::int64_t b) {
        return builder_.op(which, {a, builder_.integer(b)});
    };
    const ir::Value failed = builder_.load(touch_);
    const ir::Value offset = builder_.load(offset_);
    const auto is_at = [&](std::size_t at) {
        return op(Op::equal, failed, static_cast<std::int64_t>(at) + 1);
    };
    ir::Value last = builder_.integer(0);
    for (std::size_t at = 0; at < touches_.size(); ++at) {
        if (touches_[at]->is_load())
            last = builder_.select(is_at(at), inputs.number(last_offset(inversion_, *touches_[at])), last);
    }
    const ir::Value distance =
        builder_.select(op(Op::less, offset, 1), offset, builder_.op(Op::subtract, {offset, last}));
    const ir::Value fits = builder_.inside(op(Op::add, distance, reach), builder_.integer(2 * reach));
    const ir::Value kept =
        op(Op::bit_and, builder_.select(fits, distance, builder_.integer(0)), 2 * reach - 1);
    const ir::Value detail = builder_.convert(ir::Type::u32, op(Op::shift_left, kept, low_bits));
    for (std::size_t at = 0; at < touches_.size(); ++at) {
        const std::uint64_t parameter =
            at + touches_.size() * static_cast<std::size_t>(unit_);  // Of a Fault.
        builder_.add(
            {.op = Op::check, .operands = {builder_.opposite(is_at(at)), detail}, .number = parameter << 8U});
    }
}

Finding finding_of(const Inversion& inversion, const Sweep& sweep, const std::vector<Fault>& faults,
                   std::uint32_t site, std::size_t element) {
    const std::vector<const Touch*> touches = touches_that_may_fail(inversion.trace);
    const int low_bits = bits_for_faults(sweep, touches.size());
    const std::size_t number = faults.at((site & ((1U << low_bits) - 1)) - 1).parameter;
    const std::int64_t distance = static_cast<std::int32_t>(site << 1U) >> (low_bits + 1);
    Finding found{*touches[number % touches.size()], {}, distance};
    if (distance > 0) found.offset += last_offset(inversion, found.touch);

    // With constants for its inputs, the code that finds the owner folds to the ids.
    ir::Builder builder;
    Indexer indexer(builder, inversion.trace,
                    [&](const Form& each) { return builder.integer(each.constant); }, {});
    indexer.find_owner(sweep, builder.integer(static_cast<std::int64_t>(element)),
                       static_cast<std::int64_t>(number / touches.size()), false);
    for (std::size_t axis = 0; axis < found.item.size(); ++axis) {
        const ir::Value id = indexer.value(inversion.trace.ids[Entry::argument_of(Query::global_id, axis)]);
        found.item[axis] = static_cast<std::uint32_t>(id->number);
    }
    return found;
}

}  // namespace fragpu::compiler::clc::inverted
