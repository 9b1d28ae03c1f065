#pragma once

#include <cstddef>
#include <unordered_map>
#include <vector>

#include "compiler/clc/staged/terms.hpp"

namespace fragpu::compiler::clc::staged {

/// The terms that an item's single cells hold.
class Cells {
public:
    using List = std::vector<ir::VariableRef>;

    explicit Cells(Terms& terms) : terms_(terms) {}

    /// One that has not been set gets an unknown of its own.
    ir::Value& operator[](const ir::VariableRef& cell) {
        ir::Value& held = held_[cell.get()];
        if (held == nullptr) held = terms_.unknown(cell->type);
        return held;
    }

    ir::Values get(const List& cells) {
        ir::Values held;
        for (const ir::VariableRef& cell : cells) held.push_back((*this)[cell]);
        return held;
    }

    void set(const List& cells, const ir::Values& values) {
        for (std::size_t at = 0; at < cells.size(); ++at) held_[cells[at].get()] = values[at];
    }

    void forget(const List& cells) {
        for (const ir::VariableRef& cell : cells) held_.erase(cell.get());
    }

private:
    Terms& terms_;
    std::unordered_map<const ir::Variable*, ir::Value> held_;
};

}  // namespace fragpu::compiler::clc::staged
