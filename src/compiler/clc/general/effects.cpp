#include "compiler/clc/general/effects.hpp"

namespace fragpu::compiler::clc::general {

using ir::Op;
using ir::Value;

Effects::Effects(WordBuilder& builder, Item& item, Log& log, const Variant& variant, const Stops& stops)
    : builder_(builder),
      item_(item),
      log_(log),
      variant_(variant),
      stops_(stops),
      is_sound_(builder.cell("is_sound", builder.boolean(true))),
      site_(builder.cell("site", builder.word(0))),
      offset_(builder.cell("offset", builder.word(0))),
      polled_(builder.cell("polled", builder.word(0))),
      written_(stops.memories.size()) {
    for (std::size_t at = 0; at < written_.size(); ++at) {
        if (!stops.memories[at].is_watched) continue;
        written_[at] = {builder.cell("lowest", builder.word(UINT32_MAX)),
                        builder.cell("highest", builder.word(0))};
    }
}

void Effects::make(const ir::Instruction& old, const ir::Values& operands) {
    if (old.op == Op::check) {
        fail_unless(operands[0], old, builder_.word(0));
    } else if (old.op == Op::print) {
        for (const Value operand : operands) log_.add(Tag::operand, builder_.word(0), operand);
        log_.add(Tag::print, builder_.word(0),
                 builder_.select(has_failed(), builder_.word(no_format),
                                 builder_.constant(ir::Type::u32, old.number)));
    } else {
        write(old, operands);
    }
}

void Effects::write(const ir::Instruction& old, const ir::Values& operands) {
    check_access(old, operands);
    const Access access = Access::of(old);
    const Value address = address_of(access, operands[0]);
    if (const auto& [lowest, highest] = written_[memory_of(access)]; lowest) {
        const Value last = builder_.plus(address, builder_.word(access.bytes - 1));
        builder_.store(lowest, builder_.op(Op::minimum, {builder_.load(lowest), address}));
        builder_.store(highest, builder_.op(Op::maximum, {builder_.load(highest), last}));
    }
    const Tag tag = old.op == Op::atomic ? tag_of(access.operation) : tag_of_store(access.bytes);
    if (stops_.repeated.contains(&old)) return log_.add_or_replace(tag, address, operands[2]);
    if (operands.size() > 3) log_.add(Tag::operand, builder_.word(0), operands[2]);
    log_.add(tag, address, operands.back());
}

Value Effects::must_wait(const ir::Instruction& load, const ir::Values& operands) {
    const Access access = Access::of(load);
    const Value address = address_of(access, operands[0]);
    const Reading reading = stops_.readings.at(&load);
    if (reading == Reading::remote) {
        check_access(load, operands);
        log_.add(tag_of(Atomic::bit_or), builder_.masked(address, ~3U), builder_.word(0));
        return builder_.boolean(true);
    }
    if (reading == Reading::polling) {
        return builder_.either(builder_.less(builder_.word(0), log_.size()),
                               builder_.equal(builder_.load(polled_), address));
    }
    const auto& [lowest, highest] = written_[memory_of(access)];
    const Value last = builder_.plus(address, builder_.word(access.bytes - 1));
    const Value overlaps = builder_.both(builder_.op(Op::less_equal, {builder_.load(lowest), last}),
                                         builder_.op(Op::less_equal, {address, builder_.load(highest)}));
    if (reading == Reading::guarded) return overlaps;
    return builder_.both(builder_.both(overlaps, log_.has_older_pages()),
                         builder_.opposite(log_.has(address)));
}

Value Effects::load(const ir::Instruction& load, const ir::Values& operands) {
    const Access access = Access::of(load);
    const Reading reading = stops_.readings.at(&load);
    const Value offset = operands[0];
    const auto mask = static_cast<std::uint32_t>(UINT32_MAX >> (32 - 8 * access.bytes));
    if (reading == Reading::remote) {
        const Value bits = builder_.shifted_up(builder_.masked(offset, 3), 3);
        return builder_.masked(builder_.op(Op::shift_right, {item_.answer(), bits}), mask);
    }
    check_access(load, operands);
    if (reading == Reading::polling) builder_.store(polled_, address_of(access, offset));
    const Value value = item_.read(access.object, offset, access.bytes);
    if (reading != Reading::logged && reading != Reading::paged) return value;
    return builder_.masked(log_.value_at(address_of(access, offset), value), mask);
}

Value Effects::address_of(const Access& access, Value offset) {
    return builder_.plus(offset, item_.address_of(access.object));
}

void Effects::check_access(const ir::Instruction& old, const ir::Values& operands) {
    const Access access = Access::of(old);
    const auto odd = static_cast<std::uint32_t>(access.bytes - 1);
    const Value offset = builder_.select(operands[1], operands[0], builder_.word(far_outside));
    const Value is_aligned = builder_.equal(builder_.masked(operands[0], odd), builder_.word(0));
    const Value is_inside = builder_.less(offset, builder_.masked(item_.size_of(access.object), ~odd));
    fail_unless(builder_.both(is_aligned, is_inside), old, offset);
}

void Effects::fail_unless(Value holds, const ir::Instruction& old, Value offset) {
    if (!checked_.insert(holds).second) return;
    sites_.push_back(&old);
    const Value was_sound = builder_.load(is_sound_);
    builder_.store_if(was_sound, site_, builder_.word(sites_.size()));
    builder_.store_if(was_sound, offset_, offset);
    builder_.store(is_sound_, builder_.both(was_sound, holds));
}

void Effects::settle() {
    log_.settle();
    checked_.clear();
}

}  // namespace fragpu::compiler::clc::general
