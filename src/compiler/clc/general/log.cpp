#include "compiler/clc/general/log.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "compiler/ir/identities.hpp"

namespace fragpu::compiler::clc::general {

using ir::Op;
using ir::Value;

// No object is at the address 0, which entries have at first, or at 1.
Log::Log(WordBuilder& builder, Item& item, const Windows& windows)
    : builder_(builder),
      size_(builder.cell("logged", builder.word(0))),
      tags_(builder.cell("tags", builder.word(0))) {
    for (std::size_t at = 0; at < windows.page_entries; ++at)
        entries_.push_back(
            {builder.cell("address", builder.word(0)), builder.cell("value", builder.word(0))});

    // For a window that is not a page the difference wraps, and all entries are kept.
    const bool has_pages = windows.logs_in_loops || windows.most_entries > windows.page_entries;
    const Value window = has_pages ? item.window() : builder.word(0);
    const Value page = builder.op(Op::minimum, {builder.minus(window, builder.word(windows.first_page())),
                                                builder.word(Status::most_entries)});
    later_ = builder.times(page, builder.word(entries_.size()));
    room_ = builder.op(Op::minimum, {item.setting(Setting::log_room),
                                     builder.plus(later_, builder.word(2 * entries_.size()))});
}

void Log::add(Tag tag, Value address, Value value) {
    if (tag != tag_) settle();
    tag_ = tag;
    addresses_.push_back(address);
    values_.push_back(value);
}

void Log::settle() {
    if (!values_.empty()) take_in(builder_.word(values_.size()));
}

void Log::add_or_replace(Tag tag, Value address, Value value) {
    const Value sought = builder_.select(has_older_pages(), builder_.word(1), address);
    const Value is_there = has(sought);
    for (const Cells& entry : entries_)
        builder_.store_if(builder_.equal(builder_.load(entry.address), sought), entry.value, value);
    add(tag, address, value);
    take_in(builder_.select(is_there, builder_.word(0), builder_.word(1)));
}

void Log::take_in(Value count) {
    const Value before = builder_.load(size_);
    builder_.store(size_, builder_.plus(before, count));
    const Value end = builder_.plus(later_, builder_.word(entries_.size()));
    values_.size() == 1
        ? take_in_one(builder_.both(builder_.less(builder_.word(0), count), builder_.less(before, end)))
        : take_in_many(builder_.minus(end, builder_.op(Op::minimum, {before, end})));
    addresses_.clear();
    values_.clear();
}

void Log::take_in_one(Value is_kept) {
    const Value moved = builder_.shifted_up(builder_.load(tags_), tag_bits);
    builder_.store_if(is_kept, tags_, builder_.plus(moved, builder_.word(static_cast<std::size_t>(tag_))));
    for (std::size_t at = entries_.size(); at-- > 0;) {
        const auto& [address, value] = entries_[at];
        builder_.store_if(is_kept, address, at > 0 ? builder_.load(entries_[at - 1].address) : addresses_[0]);
        builder_.store_if(is_kept, value, at > 0 ? builder_.load(entries_[at - 1].value) : values_[0]);
    }
}

void Log::take_in_many(Value room) {
    const auto least = [this](Value a, std::size_t b) {
        return builder_.op(Op::minimum, {a, builder_.word(b)});
    };
    const Value kept = least(room, values_.size());

    // Tags that are alike need no order.
    const Value bits = builder_.times(least(kept, entries_.size()), builder_.word(tag_bits));
    const Value alike = builder_.word(static_cast<std::size_t>(tag_) * 0x11111111U);
    const Value differences = builder_.op(Op::bit_xor, {builder_.load(tags_), alike});
    builder_.store(tags_,
                   builder_.op(Op::bit_xor, {builder_.op(Op::shift_left, {differences, bits}), alike}));

    const Value left_out = builder_.minus(builder_.word(values_.size()), kept);
    shift(&Cells::address, addresses_, left_out);
    shift(&Cells::value, values_, left_out);
}

/// With the noted entries before the page's, the page starts after those that are left out. One step for
/// each bit of their number gets there.
void Log::shift(ir::VariableRef Cells::*column, ir::Values noted, Value left_out) {
    const std::size_t longest_step = std::bit_floor(noted.size());
    ir::Values row = std::move(noted);
    std::reverse(row.begin(), row.end());
    for (const Cells& entry : entries_) row.push_back(builder_.load(entry.*column));
    for (std::size_t step = longest_step; step > 0; step /= 2) {
        const Value stays =
            builder_.equal(builder_.masked(left_out, static_cast<std::uint32_t>(step)), builder_.word(0));
        for (std::size_t at = 0; at + step < row.size(); ++at)
            row[at] = builder_.select(stays, row[at], row[at + step]);
        row.resize(entries_.size() + step - 1);
    }
    for (std::size_t at = 0; at < entries_.size(); ++at) builder_.store(entries_[at].*column, row[at]);
}

Value Log::size() {
    settle();
    return builder_.load(size_);
}

Value Log::has(Value address) {
    settle();
    Value is_there = builder_.boolean(false);
    for (const Cells& entry : entries_)
        is_there = builder_.either(is_there, builder_.equal(builder_.load(entry.address), address));
    return is_there;
}

Value Log::value_at(Value address, Value otherwise) {
    for (std::size_t at = entries_.size(); at-- > 0;) {
        const Value is_this = builder_.equal(builder_.load(entries_[at].address), address);
        otherwise = builder_.select(is_this, builder_.load(entries_[at].value), otherwise);
    }
    for (std::size_t at = 0; at < values_.size(); ++at)
        otherwise = builder_.select(are_same(addresses_[at], address), values_[at], otherwise);
    return otherwise;
}

Value Log::are_same(Value address, Value other) {
    const ir::Displaced one = ir::displacement_of(address), two = ir::displacement_of(other);
    if (one.base != two.base) return builder_.equal(address, other);
    return builder_.boolean(static_cast<std::uint32_t>(one.offset - two.offset) == 0);
}

Value Log::lacks_room_for(std::size_t entries) {
    if (entries == 0) return builder_.boolean(false);
    return builder_.less(room_, builder_.plus(size(), builder_.word(std::min(entries, entries_.size()))));
}

ir::Values Log::words() {
    settle();
    ir::Values words{builder_.load(tags_)};
    for (const Cells& entry : entries_) {
        words.push_back(builder_.load(entry.address));
        words.push_back(builder_.load(entry.value));
    }
    return words;
}

}  // namespace fragpu::compiler::clc::general
