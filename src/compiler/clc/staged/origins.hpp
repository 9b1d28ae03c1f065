#pragma once

#include <algorithm>
#include <unordered_set>
#include <utility>
#include <vector>

#include "compiler/clc/staged/terms.hpp"

namespace fragpu::compiler::clc::staged {

/// Finds the loads of the code that the terms in local memory come from.
class Origins {
public:
    void note_load(ir::Value instruction, ir::Value term) { loads_.emplace_back(instruction, term); }

    /// The term stands for what `original` was in some turn of a loop, so its loads are spelt otherwise.
    void note_copy(ir::Value term, ir::Value original) { copies_.emplace_back(term, original); }

    void note_staged(ir::Value term) {
        for (const ir::Value part : parts_of(term)) {
            if (Terms::is_load(part)) staged_.insert(part);
        }
    }

    std::unordered_set<ir::Value> staged_loads() {
        const auto is_staged = [this](ir::Value term) { return staged_.contains(term); };
        std::for_each(copies_.rbegin(), copies_.rend(), [&](const auto& copy) {
            if (std::ranges::any_of(parts_of(copy.first), is_staged)) note_staged(copy.second);
        });
        std::unordered_set<ir::Value> found;
        for (const auto& [instruction, term] : loads_) {
            if (is_staged(term)) found.insert(instruction);
        }
        return found;
    }

private:
    std::vector<std::pair<ir::Value, ir::Value>> loads_, copies_;
    std::unordered_set<ir::Value> staged_;
};

}  // namespace fragpu::compiler::clc::staged
