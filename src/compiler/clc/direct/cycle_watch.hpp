#pragma once

#include <array>
#include <cstddef>

#include "compiler/clc/direct/variant.hpp"
#include "compiler/clc/general/item.hpp"

namespace fragpu::compiler::clc::direct {

/// Writes the code with which an item finds that it has come back to where it was, and so would go round for
/// ever. Comparing with the look of the last power of two finds a cycle of any length.
class CycleWatch {
public:
    /// At the start of the invocation.
    CycleWatch(general::WordBuilder& builder, const Placement& placement);

    /// Takes a look at the start of a turn of the loop at `site`, which is the outermost loop `nest` or is in
    /// it. The bool is never true if the nest reads an array that it changes.
    ir::Value has_come_back(std::size_t site, const ir::Instruction& nest);

private:
    bool changes_only_cells(const ir::Block& body) const;
    ir::Values words_in_cells(const ir::Block& body);

    general::WordBuilder& words_;
    const Placement& placement_;
    ir::VariableRef looks_;
    std::array<ir::VariableRef, 2> hashes_;
};

}  // namespace fragpu::compiler::clc::direct
