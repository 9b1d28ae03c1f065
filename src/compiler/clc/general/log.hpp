#pragma once

#include <cstddef>
#include <vector>

#include "compiler/clc/general/item.hpp"

namespace fragpu::compiler::clc::general {

/// A pass's log, as code. It has a page of variables, through which the entries shift, so nothing is indexed
/// and no store has to stop the item. A fragment whose window is an older page stops shifting when it has
/// that. All that it computes afterwards may be wrong, and is not used.
class Log {
public:
    Log(WordBuilder& builder, Item& item, const Windows& windows);

    /// Entries in a row take less code together, so they are only noted until settle().
    void add(Tag tag, ir::Value address, ir::Value value);

    /// Must come before the current block ends or another starts.
    void settle();

    /// The same for a store to plain memory. While there is one page, it changes an entry for that address
    /// if there is one, so a loop that adds to an element in memory never fills the log.
    void add_or_replace(Tag tag, ir::Value address, ir::Value value);

    ir::Value has(ir::Value address);
    ir::Value value_at(ir::Value address, ir::Value otherwise);

    ir::Value size();
    ir::Value has_older_pages() { return builder_.less(builder_.word(entries_.size()), size()); }

    /// Whether a loop whose turns make so many entries should pause.
    ir::Value lacks_room_for(std::size_t entries);

    /// The tags, and then the entries.
    ir::Values words();

private:
    struct Cells {
        ir::VariableRef address, value;
    };

    ir::Value are_same(ir::Value address, ir::Value other);

    /// Takes in all of the noted entries. If there is one, their `count` can be 0 too.
    void take_in(ir::Value count);
    void take_in_one(ir::Value is_kept);
    void take_in_many(ir::Value room);
    void shift(ir::VariableRef Cells::*column, ir::Values noted, ir::Value left_out);

    WordBuilder& builder_;
    ir::VariableRef size_, tags_;
    std::vector<Cells> entries_;  // The newest first.
    ir::Value later_;             // How many entries are kept after the first page.
    ir::Value room_;

    // The noted entries, the oldest first.
    Tag tag_ = Tag::operand;
    ir::Values addresses_, values_;
};

}  // namespace fragpu::compiler::clc::general
