#include "compiler/clc/uses.hpp"

#include "compiler/ir/identities.hpp"

namespace fragpu::compiler::clc {
namespace {

Use use_by(const ir::Instruction& each, std::size_t weight) {
    const Access access = Access::of(each);
    const bool is_store = each.op == ir::Op::memory_store, is_atomic = each.op == ir::Op::atomic;
    const auto is_either = [&](Atomic a, Atomic b) {
        return is_atomic && (access.operation == a || access.operation == b);
    };
    const ir::Value base = ir::displacement_of(each.operands[0]).base;
    return {.loads = is_write(each) ? 0 : weight,
            .sizes = access.bytes,
            .stores = is_store,
            .has_narrow_stores = is_store && access.bytes < 4,
            .has_atomics = is_atomic,
            .is_volatile = access.is_volatile && !is_atomic,
            .orders_signed = is_either(Atomic::signed_min, Atomic::signed_max),
            .orders_unsigned = is_either(Atomic::unsigned_min, Atomic::unsigned_max),
            .knows_lanes = !is_atomic && !access.is_volatile && access.bytes == 4 &&
                           (base == nullptr || base->zero_bits >= 4)};
}

void note_uses(const ir::Block& block, std::size_t weight, std::vector<Use>& uses) {
    constexpr std::size_t weight_in_loop = 64;
    for (const ir::Instruction* each : block) {
        if (is_access(*each)) uses[Access::of(*each).object].add(use_by(*each, weight));
        for (const ir::Block& inner : each->blocks)
            note_uses(inner, each->op == ir::Op::loop ? weight_in_loop : weight, uses);
    }
}

}  // namespace

void Use::add(const Use& other) {
    loads += other.loads;
    sizes |= other.sizes;
    stores |= other.stores;
    has_narrow_stores |= other.has_narrow_stores;
    has_atomics |= other.has_atomics;
    is_volatile |= other.is_volatile;
    orders_signed |= other.orders_signed;
    orders_unsigned |= other.orders_unsigned;
    knows_lanes &= other.knows_lanes;
}

std::vector<Use> uses_in(const Entry& entry) {
    std::vector<Use> uses(entry.objects.size());
    note_uses(entry.code.body, 1, uses);
    return uses;
}

}  // namespace fragpu::compiler::clc
