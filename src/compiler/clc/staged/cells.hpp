#pragma once

#include <cstddef>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/clc/staged/terms.hpp"

namespace fragpu::compiler::clc::staged {

/// The terms that an item's single cells hold.
class Cells {
public:
    using List = std::vector<const ir::Variable*>;

    explicit Cells(Terms& terms) : terms_(terms) {}

    static List stored_in(const ir::Instruction& instruction) {
        List cells;
        std::unordered_set<const ir::Variable*> seen;
        ir::walk({&instruction}, [&](const ir::Instruction& each) {
            const ir::Variable* cell = each.variable.get();
            if (each.op == ir::Op::store && cell->length == 0 && seen.insert(cell).second)
                cells.push_back(cell);
        });
        return cells;
    }

    /// One that has not been set gets an unknown of its own.
    ir::Value& operator[](const ir::Variable* cell) {
        ir::Value& held = held_[cell];
        if (held == nullptr) held = terms_.unknown(cell->type);
        return held;
    }

    ir::Values get(const List& cells) {
        ir::Values held;
        for (const ir::Variable* cell : cells) held.push_back((*this)[cell]);
        return held;
    }

    void set(const List& cells, const ir::Values& values) {
        for (std::size_t at = 0; at < cells.size(); ++at) held_[cells[at]] = values[at];
    }

    void forget(const List& cells) {
        for (const ir::Variable* cell : cells) held_.erase(cell);
    }

private:
    Terms& terms_;
    std::unordered_map<const ir::Variable*, ir::Value> held_;
};

}  // namespace fragpu::compiler::clc::staged
