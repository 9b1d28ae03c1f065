#include "compiler/analysis/steps.hpp"

#include <unordered_set>

#include "compiler/ir/identities.hpp"

namespace fragpu::compiler {

std::unordered_map<const ir::Variable*, std::int64_t> steps_in(const ir::Block& body) {
    std::unordered_map<const ir::Variable*, std::int64_t> steps;
    std::unordered_set<const ir::Variable*> stored;
    std::unordered_set<ir::Value> first_values;  // Loads from before any store of the turn.
    for (const ir::Instruction* each : body) {
        const ir::Variable* variable = each->variable.get();
        if (each->op == ir::Op::load && !stored.contains(variable)) first_values.insert(each);
        if (each->op == ir::Op::store) {
            steps.erase(variable);
            if (!stored.insert(variable).second || variable->length > 0 || !is_integer(variable->type))
                continue;
            const auto [base, step] = ir::displacement_of(each->operands[0]);
            if (first_values.contains(base) && base->variable.get() == variable)
                steps[variable] = static_cast<std::int32_t>(step);
        }
        for (const ir::Block& side : each->blocks) {
            if (each->op == ir::Op::branch && ends_by_leaving(side)) continue;
            walk(side, [&](const ir::Instruction& inner) {
                if (inner.op != ir::Op::store) return;
                stored.insert(inner.variable.get());
                steps.erase(inner.variable.get());
            });
        }
    }
    return steps;
}

}  // namespace fragpu::compiler
