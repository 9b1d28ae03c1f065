#include "compiler/clc/direct/cycle_watch.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <unordered_set>

namespace fragpu::compiler::clc::direct {

using ir::Op;
using ir::Value;

CycleWatch::CycleWatch(general::WordBuilder& builder, const Placement& placement)
    : words_(builder),
      placement_(placement),
      looks_(builder.cell("looks", builder.word(0))),
      hashes_{builder.cell("hash", builder.word(0)), builder.cell("hash", builder.word(0))} {}

/// Two hashes stand for the cells, since copies would take as many registers again.
Value CycleWatch::has_come_back(std::size_t site, const ir::Instruction& nest) {
    constexpr std::array<std::uint32_t, 2> factors = {0x9E3779B1, 0x85EBCA6B};
    if (!changes_only_cells(nest.blocks[0])) return words_.boolean(false);
    const ir::Values state = words_in_cells(nest.blocks[0]);
    const Value zero = words_.word(0), before = words_.load(looks_);
    const Value looks = words_.plus(before, words_.word(1));
    const Value is_power_of_two = words_.equal(words_.op(Op::bit_and, {looks, before}), zero);
    words_.store(looks_, looks);

    Value is_same = words_.less(zero, before);
    for (std::size_t at = 0; at < factors.size(); ++at) {
        Value hash = words_.word((site + 1) * factors[at] & UINT32_MAX);
        for (const Value word : state) {
            hash = words_.times(words_.op(Op::bit_xor, {hash, word}), words_.word(factors[at]));
            hash = words_.op(Op::bit_xor, {hash, words_.shifted_down(hash, 15)});
        }
        is_same = words_.both(is_same, words_.equal(hash, words_.load(hashes_[at])));
        words_.store_if(is_power_of_two, hashes_[at], hash);
    }
    return is_same;
}

/// As far as the loop itself can tell. It may write what it never reads.
bool CycleWatch::changes_only_cells(const ir::Block& body) const {
    std::set<std::optional<std::size_t>> read, written;
    bool has_others = false;
    walk(body, [&](const ir::Instruction& each) {
        has_others |= each.op == Op::clear || (each.op == Op::store && each.variable->length > 0);
        if (!is_access(each)) return;
        const Access access = Access::of(each);
        has_others |= each.op == Op::atomic || access.is_volatile;
        (each.op == Op::memory_load ? read : written).insert(placement_.places[access.object].memory);
    });
    return !has_others &&
           std::ranges::none_of(written, [&](const auto& each) { return read.contains(each); });
}

ir::Values CycleWatch::words_in_cells(const ir::Block& body) {
    ir::Values words;
    std::unordered_set<const ir::Variable*> seen;
    walk(body, [&](const ir::Instruction& each) {
        if (each.op != Op::store || !seen.insert(each.variable.get()).second) return;
        const Value value = words_.load(each.variable);
        if (value->type == ir::Type::f64) {
            words.push_back(words_.op(Op::low_word, {value}));
            words.push_back(words_.op(Op::high_word, {value}));
        } else if (value->type == ir::Type::boolean) {
            words.push_back(words_.select(value, words_.word(1), words_.word(0)));
        } else {
            words.push_back(is_real(value->type) ? words_.bitcast(ir::Type::u32, value)
                                                 : words_.convert(ir::Type::u32, value));
        }
    });
    return words;
}

}  // namespace fragpu::compiler::clc::direct
