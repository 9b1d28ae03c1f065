#include "compiler/clc/general/log.hpp"

#include <algorithm>

namespace fragpu::compiler::clc::general {

using ir::Value;

// No object is at the address 0, which entries have at first, or at 1.
Log::Log(WordBuilder& builder, Item& item, const Windows& windows)
    : builder_(builder),
      size_(builder.cell("logged", builder.word(0))),
      tags_(builder.cell("tags", builder.word(0))) {
    for (std::size_t at = 0; at < windows.page_entries; ++at)
        entries_.push_back({builder.cell("address", builder.word(0)), builder.cell("value", builder.word(0))});

    // For a window that is not a page the difference wraps, and all entries are kept.
    const bool has_pages = windows.logs_in_loops || windows.most_entries > windows.page_entries;
    const Value window = has_pages ? item.window() : builder.word(0);
    const Value page = builder.op(ir::Op::minimum, {builder.minus(window, builder.word(windows.first_page())),
                                                    builder.word(Status::most_entries)});
    later_ = builder.times(page, builder.word(entries_.size()));
    room_ = builder.op(ir::Op::minimum, {item.setting(Setting::log_room),
                                         builder.plus(later_, builder.word(2 * entries_.size()))});
}

void Log::add(Tag tag, Value address, Value value) { add_if(builder_.boolean(true), tag, address, value); }

void Log::add_or_replace(Tag tag, Value address, Value value) {
    const Value sought = builder_.select(has_older_pages(), builder_.word(1), address);
    Value is_there = builder_.boolean(false);
    for (const Cells& entry : entries_) {
        const Value is_this = builder_.equal(builder_.load(entry.address), sought);
        builder_.store_if(is_this, entry.value, value);
        is_there = builder_.either(is_there, is_this);
    }
    add_if(builder_.opposite(is_there), tag, address, value);
}

void Log::add_if(Value is_new, Tag tag, Value address, Value value) {
    const Value before = size();
    const Value shifts =
        builder_.both(is_new, builder_.less(before, builder_.plus(later_, builder_.word(entries_.size()))));
    for (const Cells& entry : entries_) {
        const Value older_address = builder_.load(entry.address);
        const Value older_value = builder_.load(entry.value);
        builder_.store(entry.address, builder_.select(shifts, address, older_address));
        builder_.store(entry.value, builder_.select(shifts, value, older_value));
        address = older_address;
        value = older_value;
    }
    const Value tags = builder_.shifted_up(builder_.load(tags_), tag_bits);
    builder_.store_if(shifts, tags_,
                      builder_.op(ir::Op::bit_or, {tags, builder_.word(static_cast<std::size_t>(tag))}));
    builder_.store(size_, builder_.select(is_new, builder_.plus(before, builder_.word(1)), before));
}

Value Log::has(Value address) {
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
    return otherwise;
}

Value Log::lacks_room_for(std::size_t entries) {
    if (entries == 0) return builder_.boolean(false);
    return builder_.less(room_, builder_.plus(size(), builder_.word(std::min(entries, entries_.size()))));
}

ir::Values Log::words() {
    ir::Values words{builder_.load(tags_)};
    for (const Cells& entry : entries_) {
        words.push_back(builder_.load(entry.address));
        words.push_back(builder_.load(entry.value));
    }
    return words;
}

}  // namespace fragpu::compiler::clc::general
