// What the elements of a tile have in common as they go through a kernel together.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/analysis/liveness.hpp"
#include "compiler/tile.hpp"

namespace fragpu::compiler {

/// How much a value grows from one row of a tile to the next, and from one column. Nothing means by any
/// amount. Only an integer of 32 bits has a step other than 0, and it wraps.
using Spread = std::array<std::optional<std::int64_t>, 2>;

/// How the lanes run a loop or a branch.
enum class Way {
    together,  ///< All take the same path.
    masked,    ///< All run the code that any needs, and the others keep what they have.
    apart,     ///< Each runs its own copy.
};

class Spreads {
public:
    /// The tile's columns lie along the last of the function's `indices`, and its rows along the one before.
    Spreads(const ir::Function& function, std::size_t indices, Tile tile);

    Spread of(ir::Value value) const;
    Spread of(const ir::Variable& variable) const;
    Way way(const ir::Instruction& statement) const;

    /// Whether lanes that are waiting still need what the store would replace.
    bool must_mask(const ir::Instruction& store) const { return masked_stores_.contains(&store); }

private:
    void visit(const ir::Block& block);
    void visit_statement(const ir::Instruction& statement);
    void visit_store(const ir::Instruction& store);
    void diverge(const ir::Instruction& statement);
    void widen(const ir::Variable& variable, Spread spread);
    std::optional<std::int64_t> step_of(const ir::Instruction& value, std::size_t axis) const;

    std::size_t indices_;
    Spread any_;  // It has a step of 0 along an axis on which the tile has one element.
    Liveness liveness_;
    std::unordered_map<ir::Value, Spread> values_;
    std::unordered_map<const ir::Variable*, Spread> variables_;
    std::unordered_map<const ir::Instruction*, Way> ways_;
    std::unordered_set<const ir::Instruction*> masked_stores_;

    bool has_changed_ = true;
    std::vector<const ir::Instruction*> loops_, masks_;  // Round the instruction that is being visited.
};

}  // namespace fragpu::compiler
