#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "compiler/clc/general/item.hpp"
#include "compiler/clc/general/lifetimes.hpp"

namespace fragpu::compiler::clc::general {

/// Lays out the variables that an item keeps from pass to pass, and makes the code that saves and restores
/// them. Cells and short rows are in *slots*, which they share if they matter at different places. Each long
/// row has words and windows of its own.
class State {
public:
    State(std::span<const Lifetimes::Kept> kept, std::size_t window_words);

    std::size_t slots() const { return slots_.size(); }

    /// Says where the state is. It is in window 0 as far as it fits beside the page.
    void describe(Windows& windows) const;

    void restore(WordBuilder& builder, Item& item) const;

    /// Takes the words of window 0 as far as the page's end, and makes them those of the fragment's window.
    void save(WordBuilder& builder, const Item& item, const Windows& windows, ir::Value place,
              ir::Values& words) const;

private:
    struct Slotted : Lifetimes::Kept {
        std::vector<std::size_t> slots{};  ///< One for each word.
    };
    struct LongRow : Lifetimes::Kept {
        std::size_t first_word = 0;
    };
    struct Slot {
        std::uint32_t first = 0, last = 0;  ///< Places.
    };

    void give_slots(const Lifetimes::Kept& kept);
    ir::Values slot_words(WordBuilder& builder, ir::Value place) const;
    static void restore_row(WordBuilder& builder, Item& item, const LongRow& row);

    std::size_t part_words_;
    std::size_t words_ = 0;
    std::vector<Slotted> slotted_;
    std::vector<Slot> slots_;
    std::vector<LongRow> rows_;
};

}  // namespace fragpu::compiler::clc::general
