#include "compiler/clc/staged/hazards.hpp"

#include <algorithm>
#include <map>

#include "compiler/clc/staged/follower.hpp"
#include "compiler/ir/identities.hpp"

namespace fragpu::compiler::clc::staged {
namespace {

bool are_in_one_element(const ir::Instruction& store, const ir::Instruction& other) {
    constexpr int bits_of_widest_vector = 7;
    const auto [base, distance] = ir::displacement_of(store.operands[0]);
    const auto [other_base, other_distance] = ir::displacement_of(other.operands[0]);
    if (base == nullptr || base != other_base || store.number != other.number) return &store == &other;
    const int bits = std::min(base->zero_bits, bits_of_widest_vector);
    return distance >> bits == other_distance >> bits;
}

}  // namespace

Hazards::Hazards(const Entry& entry, const ir::Function& code, const Assumptions& assumed)
    : entry_(entry), arrays_(assumed.arrays) {
    std::map<std::size_t, ir::Value> first_stores;
    walk(code.body, [&](const ir::Instruction& each) {
        if (!is_global_store(each)) return;
        const ir::Value first = first_stores.try_emplace(array_of(each), &each).first->second;
        if (!are_in_one_element(*first, each)) scattered_.insert(array_of(each));
    });
}

bool Hazards::is_global_store(const ir::Instruction& each) const {
    return each.op == ir::Op::memory_store && !is_local_access(entry_, each);
}

/// Stores to one element need no order, as the inverted plan shows that no two items or turns have the same.
void Hazards::access(const ir::Instruction& access) {
    const std::size_t array = array_of(access);
    const bool is_store = access.op == ir::Op::memory_store;
    if (state_.published.contains(array) && (!is_store || scattered_.contains(array)))
        throw Declined{"it goes back to a buffer that it has written before a barrier", access.offset};
    if (is_store) state_.changed.insert(array);
}

void Hazards::enter(const ir::Instruction& loop) {
    walk(loop.blocks[0], [this](const ir::Instruction& each) {
        if (is_global_store(each)) state_.changed.insert(array_of(each));
    });
    if (contains(loop.blocks[0], ir::Op::barrier)) barrier();
}

}  // namespace fragpu::compiler::clc::staged
