#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "compiler/clc/general/item.hpp"
#include "compiler/clc/general/reachable.hpp"

namespace fragpu::compiler::clc::general {

/// Lays out the variables that an item keeps from pass to pass, and makes the code that saves and restores
/// them. Cells and short rows are in *slots*, which they share if they matter at different places. Each long
/// row has words and windows of its own. Only what is within the pass's reach is restored and saved.
class State {
public:
    State(std::span<const Lifetimes::Kept> kept, const Reachable& reach, std::size_t window_words);

    std::size_t changed_slots() const { return changed_.size(); }

    /// Says where the state is. It is in window 0 as far as it fits beside the page.
    void describe(Windows& windows) const;

    void restore(WordBuilder& builder, Item& item) const;

    /// Takes the words of window 0 as far as the page's end, and makes them those of the fragment's window.
    void save(WordBuilder& builder, Item& item, const Windows& windows, ir::Value place,
              ir::Values& words) const;

private:
    struct Held : Lifetimes::Kept {
        bool is_used = false, is_changed = false;
    };
    struct Slotted : Held {
        std::vector<std::size_t> slots{};  ///< One for each word.
    };
    struct LongRow : Held {
        std::size_t first_word = 0, taken_at = 0;
    };
    struct Slot {
        std::uint32_t first = 0, last = 0;  ///< Places.
        bool is_used = false, is_changed = false;
        std::size_t taken_at = 0;
    };

    void give_slots(const Held& held);
    ir::Value saved_word(WordBuilder& builder, Item& item, std::size_t slot) const;
    ir::Values changed_words(WordBuilder& builder, Item& item, ir::Value place) const;
    static void restore_row(WordBuilder& builder, Item& item, const LongRow& row);

    std::size_t part_words_;
    std::size_t words_ = 0;
    std::vector<Slotted> slotted_;
    std::vector<Slot> slots_;
    std::vector<LongRow> rows_;
    std::vector<std::size_t> taken_;    // See Windows.
    std::vector<std::size_t> changed_;  // Slots.
};

}  // namespace fragpu::compiler::clc::general
