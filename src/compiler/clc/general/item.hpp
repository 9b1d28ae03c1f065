// What a fragment knows before it runs any of the kernel: its job, its item's ids, and the host's settings.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "compiler/clc/general/protocol.hpp"
#include "compiler/ir/builder.hpp"

namespace fragpu::compiler::clc::general {

/// A builder with short names for the arithmetic of words.
class WordBuilder : public ir::Builder {
public:
    ir::Value word(std::size_t value) { return constant(ir::Type::u32, value); }
    ir::Value plus(ir::Value a, ir::Value b) { return op(ir::Op::add, {a, b}); }
    ir::Value minus(ir::Value a, ir::Value b) { return op(ir::Op::subtract, {a, b}); }
    ir::Value times(ir::Value a, ir::Value b) { return op(ir::Op::multiply, {a, b}); }
    ir::Value less(ir::Value a, ir::Value b) { return op(ir::Op::less, {a, b}); }
    ir::Value equal(ir::Value a, ir::Value b) { return op(ir::Op::equal, {a, b}); }
    ir::Value masked(ir::Value a, std::uint32_t mask) { return op(ir::Op::bit_and, {a, word(mask)}); }
    ir::Value shifted_up(ir::Value a, std::size_t bits) { return op(ir::Op::shift_left, {a, word(bits)}); }
    ir::Value shifted_down(ir::Value a, std::size_t bits) { return op(ir::Op::shift_right, {a, word(bits)}); }

    /// Whether first <= a <= last.
    ir::Value is_within(ir::Value a, std::size_t first, std::size_t last) {
        return first == last ? equal(a, word(first)) : less(minus(a, word(first)), word(last - first + 1));
    }

    /// A new variable that holds `value`.
    ir::VariableRef cell(const char* name, ir::Value value) {
        ir::VariableRef variable = ir::new_variable(name, value->type);
        store(variable, value);
        return variable;
    }
};

/// Its values are made at the top of the shader, so they can be used anywhere.
class Item {
public:
    /// Unless it `has_jobs`, every pass is a first one.
    Item(WordBuilder& builder, const Entry& entry, const Variant& variant, bool has_jobs);

    /// What stands for an argument of the entry.
    ir::Value argument(const ir::Instruction& old);

    ir::Value setting(Setting which, std::size_t index = 0);
    ir::Value address_of(std::size_t object) { return uniform(Entry::address_argument(object)); }
    ir::Value size_of(std::size_t object) { return uniform(Entry::size_argument(object)); }

    /// The bits of one channel.
    ir::Value fetch(std::size_t texture, ir::Value texel, std::size_t channel);

    /// What an object that has a texture holds at an offset, with zeros above the bytes.
    ir::Value read(std::size_t object, ir::Value offset, std::size_t bytes);

    ir::Value exists() const { return exists_; }  ///< Whether there is a job for this fragment.
    ir::Value place() const { return place_; }
    ir::Value window() const { return window_; }
    ir::Value answer() const { return answer_; }
    ir::Value state() const { return state_; }

private:
    ir::Value uniform(std::size_t word, ir::Range range = {}, int zero_bits = 0);
    void find_ids(ir::Value item);

    WordBuilder& builder_;
    const Entry& entry_;
    const Variant& variant_;
    ir::Value exists_, place_, window_, answer_, state_;
    ir::Value local_texel_ = nullptr;  // The first of its group.
    std::array<ir::Value, Entry::argument_of(Query::global_size)> ids_{};
};

}  // namespace fragpu::compiler::clc::general
