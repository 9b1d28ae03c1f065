// NVIDIA (580) gives each element of a local array a whole vector, and refuses a shader that needs more than
// 4,096 of those, its other values included. Packed rows take up to half as long again to use, so they are
// only for shaders near that limit. Test: LargestGeneralPlan.APrivateArrayCanTakeAllOfPrivateMemory.
#include "compiler/passes/pack_rows.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <unordered_map>
#include <unordered_set>

#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

bool accesses_array(const ir::Instruction& each) {
    return (each.op == ir::Op::load || each.op == ir::Op::store) && each.variable->length > 0 &&
           each.variable->table.empty();
}

/// Of all the arrays that the printer would declare.
std::size_t elements_in(const ir::Block& block) {
    std::size_t elements = 0;
    std::unordered_set<const ir::Variable*> seen;
    walk(block, [&](const ir::Instruction& each) {
        if (!accesses_array(each)) return;
        const ir::Variable& row = *each.variable;
        const bool is_joined = row.vectors && row.type != ir::Type::f64;
        if (seen.insert(is_joined ? row.vectors.get() : &row).second) elements += row.length + 1;
    });
    return elements;
}

class RowPacker : public ir::Rewriter {
public:
    using Rewriter::Rewriter;

private:
    /// Cell n is at n / 4 in component n % 4.
    using Components = std::array<ir::VariableRef, 4>;

    ir::Value rewrite(const ir::Instruction& old) override {
        if (!accesses_array(old) || old.variable->vectors || old.variable->type == ir::Type::f64)
            return copy(old);

        const ir::Value cell = builder().convert(ir::Type::i32, now(old.operands.back()));
        const ir::Value element = builder().op(ir::Op::shift_right, {cell, builder().integer(2)});
        const ir::Value component = builder().op(ir::Op::bit_and, {cell, builder().integer(3)});
        ir::Value loaded = nullptr;
        for (const ir::VariableRef& row : components_of(old.variable)) {
            const ir::Value is_meant = builder().op(
                ir::Op::equal, {component, builder().integer(static_cast<std::int64_t>(row->component))});
            if (old.op == ir::Op::store) {
                // A branch takes half the time of a load, a choice and a store.
                const ir::Value value = now(old.operands[0]);
                builder().branch(is_meant, builder().capture([&] { builder().store(row, value, element); }));
            } else {
                const ir::Value own = builder().load(row, element);
                loaded = loaded == nullptr ? own : builder().select(is_meant, own, loaded);
            }
        }
        return loaded;
    }

    /// They have room for the cell just past the row's end, which is stored to and never loaded.
    const Components& components_of(const ir::VariableRef& row) {
        Components& components = components_[row];
        if (components[0]) return components;
        const std::size_t length = row->length / components.size() + 1;
        const ir::VariableRef vectors = ir::new_variable(row->name, row->type, length);
        for (std::size_t at = 0; at < components.size(); ++at)
            components[at] = std::make_shared<ir::Variable>(
                ir::Variable{row->name, row->type, length, {}, vectors, at, components.size()});
        return components;
    }

    std::unordered_map<ir::VariableRef, Components> components_;
};

}  // namespace

ir::Function pack_rows(const ir::Function& function) {
    constexpr std::size_t most_unpacked = 3072;
    return elements_in(function.body) > most_unpacked ? drop_dead_code(run_pass<RowPacker>(function))
                                                      : function;
}

}  // namespace fragpu::compiler
