#include "compiler/clc/general/state.hpp"

#include <algorithm>

#include "support/rounding.hpp"

namespace fragpu::compiler::clc::general {
namespace {

using ir::Op;
using ir::Type;
using ir::Value;

constexpr std::size_t most_words_of_short_row = 32;

std::size_t words_a_cell(const ir::Variable& variable) { return variable.type == Type::f64 ? 2 : 1; }
std::size_t words_in(const ir::Variable& variable) {
    return std::max<std::size_t>(variable.length, 1) * words_a_cell(variable);
}

/// Word `at` of the variable, counted from the cell `first`. Past a row's end it is any of its words.
Value load_word(WordBuilder& builder, const ir::VariableRef& variable, Value first, std::size_t at) {
    const Value cell = builder.plus(first, builder.word(at / words_a_cell(*variable)));
    const Value last = builder.word(std::max<std::size_t>(variable->length, 1) - 1);
    const Value value =
        builder.load(variable, builder.convert(Type::i32, builder.op(Op::minimum, {cell, last})));
    switch (variable->type) {
        case Type::boolean: return builder.select(value, builder.word(1), builder.word(0));
        case Type::f32: return builder.bitcast(Type::u32, value);
        case Type::f64: return builder.op(at % 2 == 0 ? Op::low_word : Op::high_word, {value});
        default: return builder.convert(Type::u32, value);
    }
}

/// Stores whole cells, from the cell `first` on. Those past a row's end are dropped.
void store_words(WordBuilder& builder, const ir::VariableRef& variable, Value first,
                 const ir::Values& words) {
    const Type type = variable->type;
    for (std::size_t at = 0; at < words.size(); at += words_a_cell(*variable)) {
        const Value value = type == Type::boolean ? builder.less(builder.word(0), words[at])
                            : type == Type::f32   ? builder.bitcast(type, words[at])
                            : type == Type::f64   ? builder.op(Op::of_words, {words[at], words[at + 1]})
                                                  : builder.convert(type, words[at]);
        const Value cell = builder.plus(first, builder.word(at / words_a_cell(*variable)));
        builder.store(
            variable, value,
            builder.convert(Type::i32, builder.op(Op::minimum, {cell, builder.word(variable->length)})));
    }
}

}  // namespace

State::State(std::span<const Lifetimes::Kept> kept, const Reachable& reach, std::size_t window_words)
    : part_words_(window_words - Windows::header) {
    for (const Lifetimes::Kept& each : kept) {
        const Held held{each, each.counts_turns || reach.uses(*each.variable),
                        each.counts_turns || reach.changes(*each.variable)};
        words_in(*each.variable) > most_words_of_short_row ? rows_.push_back({held}) : give_slots(held);
    }
    for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
        slots_[slot].taken_at = taken_.size();
        if (slots_[slot].is_used) taken_.push_back(slot);
        if (slots_[slot].is_changed) changed_.push_back(slot);
    }
    taken_.resize(round_up(taken_.size(), 4));
    words_ = slots_.size();
    for (LongRow& row : rows_) {
        row.first_word = words_;
        row.taken_at = taken_.size();
        words_ += round_up(words_in(*row.variable), 4);
        for (std::size_t word = row.first_word; row.is_used && word < words_; ++word) taken_.push_back(word);
    }
}

void State::give_slots(const Held& held) {
    std::vector<std::size_t>& own = slotted_.emplace_back(Slotted{held}).slots;
    for (std::size_t at = 0; own.size() < words_in(*held.variable); ++at) {
        if (at == slots_.size()) slots_.push_back({held.first, 0});
        Slot& slot = slots_[at];
        if (slot.last >= held.first) continue;
        slot = {slot.first, held.last, slot.is_used || held.is_used, slot.is_changed || held.is_changed};
        own.push_back(at);
    }
}

void State::describe(Windows& windows) const {
    windows.state_words = words_;
    windows.taken = taken_;
    windows.given = changed_;
    windows.words_in_first = std::min(changed_.size(), part_words_ - 2 * windows.page_entries);
    for (std::size_t first = windows.words_in_first; first < changed_.size(); first += part_words_) {
        Windows::Part part{first, std::min(part_words_, changed_.size() - first), UINT32_MAX, 0};
        for (const std::size_t slot : std::span(changed_).subspan(first, part.count)) {
            part.first_place = std::min(part.first_place, slots_[slot].first);
            part.last_place = std::max(part.last_place, slots_[slot].last);
        }
        windows.parts.push_back(part);
    }
    for (const Slotted& each : slotted_) {
        if (each.counts_turns) windows.turns.push_back({each.slots[0], 1, each.first, each.last});
    }
    for (const LongRow& row : rows_) {
        const std::size_t words = row.is_changed ? words_in(*row.variable) : 0;
        for (std::size_t at = 0; at < words; ++at) {
            if (at % part_words_ == 0) {
                windows.parts.push_back(
                    {windows.given.size(), std::min(part_words_, words - at), row.first, row.last});
            }
            windows.given.push_back(row.first_word + at);
        }
    }
}

/// At the kernel's start, all slots are zero.
Value State::saved_word(WordBuilder& builder, Item& item, std::size_t slot) const {
    const std::size_t at = slots_[slot].taken_at;
    const Value saved = item.fetch(0, builder.plus(item.state(), builder.word(at / 4)), at % 4);
    return builder.select(builder.equal(item.place(), builder.word(0)), builder.word(0), saved);
}

void State::restore(WordBuilder& builder, Item& item) const {
    for (const Slotted& each : slotted_) {
        if (!each.is_used) continue;
        ir::Values words;
        for (const std::size_t slot : each.slots) words.push_back(saved_word(builder, item, slot));
        store_words(builder, each.variable, builder.word(0), words);
    }
    for (const LongRow& row : rows_) {
        if (row.is_used) restore_row(builder, item, row);
    }
}

void State::restore_row(WordBuilder& builder, Item& item, const LongRow& row) {
    const Value matters = builder.both(item.exists(), builder.is_within(item.place(), row.first, row.last));
    const Value texels =
        builder.select(matters, builder.word(divide_up(words_in(*row.variable), 4)), builder.word(0));
    const Value start = builder.plus(item.state(), builder.word(row.taken_at / 4));
    const ir::VariableRef label = ir::new_variable("restoring");
    const ir::VariableRef counter = builder.cell("restored", builder.word(0));
    builder.loop(label, builder.capture([&] {
        const Value texel = builder.load(counter);
        builder.leave_if(builder.op(Op::less_equal, {texels, texel}), label);
        ir::Values words;
        for (std::size_t channel = 0; channel < 4; ++channel)
            words.push_back(item.fetch(0, builder.plus(start, texel), channel));
        store_words(builder, row.variable,
                    builder.times(texel, builder.word(4 / words_a_cell(*row.variable))), words);
        builder.store(counter, builder.plus(texel, builder.word(1)));
    }));
}

ir::Values State::changed_words(WordBuilder& builder, Item& item, Value place) const {
    ir::Values words(slots_.size());
    for (const Slotted& each : slotted_) {
        for (std::size_t at = 0; at < each.slots.size(); ++at) {
            const std::size_t slot = each.slots[at];
            if (!slots_[slot].is_changed) continue;
            const Value own = each.is_changed ? load_word(builder, each.variable, builder.word(0), at)
                                              : saved_word(builder, item, slot);
            Value& word = words[slot];
            word = word == nullptr ? own
                                   : builder.select(builder.less(place, builder.word(each.first)), word, own);
        }
    }
    std::erase(words, nullptr);
    return words;
}

void State::save(WordBuilder& builder, Item& item, const Windows& windows, Value place,
                 ir::Values& words) const {
    const auto put = [&](Value is_meant, std::size_t at, Value word) {
        if (words.size() <= Windows::header + at) words.push_back(word);
        words[Windows::header + at] = builder.select(is_meant, word, words[Windows::header + at]);
    };
    const ir::Values slots = changed_words(builder, item, place);
    for (std::size_t slot = 0; slot < windows.words_in_first; ++slot) words.push_back(slots[slot]);
    std::size_t window = 1;
    for (std::size_t first = windows.words_in_first; first < slots.size(); first += part_words_, ++window) {
        for (std::size_t at = 0; at < std::min(part_words_, slots.size() - first); ++at)
            put(builder.equal(item.window(), builder.word(window)), at, slots[first + at]);
    }
    for (const LongRow& row : rows_) {
        if (!row.is_changed) continue;
        const std::size_t parts = divide_up(words_in(*row.variable), part_words_);
        const Value first = builder.times(builder.minus(item.window(), builder.word(window)),
                                          builder.word(part_words_ / words_a_cell(*row.variable)));
        for (std::size_t at = 0; at < part_words_; ++at) {
            put(builder.is_within(item.window(), window, window + parts - 1), at,
                load_word(builder, row.variable, first, at));
        }
        window += parts;
    }
}

}  // namespace fragpu::compiler::clc::general
