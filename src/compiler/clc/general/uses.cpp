#include "compiler/clc/general/uses.hpp"

namespace fragpu::compiler::clc::general {
namespace {

void note_uses(const ir::Block& block, std::size_t weight, std::vector<Use>& uses) {
    constexpr std::size_t weight_in_loop = 64;
    for (const ir::Instruction* each : block) {
        if (each->op == ir::Op::memory_load || is_write(*each)) {
            const Access access = Access::of(*each);
            uses[access.object].add({.loads = is_write(*each) ? 0 : weight,
                                     .sizes = access.bytes,
                                     .has_atomics = each->op == ir::Op::atomic,
                                     .is_written = is_write(*each)});
        }
        for (const ir::Block& inner : each->blocks)
            note_uses(inner, each->op == ir::Op::loop ? weight_in_loop : weight, uses);
    }
}

}  // namespace

std::vector<Use> uses_in(const Entry& entry) {
    std::vector<Use> uses(entry.objects.size());
    note_uses(entry.code.body, 1, uses);
    return uses;
}

}  // namespace fragpu::compiler::clc::general
