#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/clc/inverted/even_loops.hpp"
#include "compiler/clc/inverted/inputs.hpp"
#include "compiler/clc/inverted/own_stores.hpp"
#include "compiler/clc/inverted/sites.hpp"
#include "compiler/ir/rewriter.hpp"

namespace fragpu::compiler::clc::inverted {

/// For the label of each loop that has been written, the outline's loop.
using LoopSources = std::unordered_map<const ir::Variable*, ir::Value>;

/// Writes the kernel for the item that owns one unit of a sweep's element. Its loads become reads, its stores
/// go to variables, and of each lone loop it runs only the owner's turn.
class ItemWriter : private ir::Rewriter {
public:
    /// What the units of an element have in common.
    struct Shared {
        Inversion& inversion;
        const Sweep& sweep;
        Inputs& inputs;
        LoopSources& loops;
        Reporting reporting;
        bool is_interior;
    };

    /// Writes it at once.
    ItemWriter(ir::Builder& builder, const Shared& shared, ir::Value index, std::int64_t unit);

    /// Some bytes of the unit, as the item leaves them. `old` gives them as they were.
    ir::Value result(const Cluster& cluster, std::int64_t first, std::int64_t bytes,
                     const std::function<ir::Value()>& old);

private:
    struct OpenLoop {
        ir::VariableRef label;
        bool is_left = false;
    };

    void begin() override;
    ir::Value rewrite(const ir::Instruction& old) override;
    void rewrite_all(std::span<const ir::Instruction* const> block) override;

    ir::Value is_launched_along(std::size_t axis);
    ir::Value value_of(const Form& form, ir::Type type);
    bool is_certain(const Trace::Side& side);
    void write_branch(const ir::Instruction& branch);
    void write_store(const Touch& store);
    ir::Value write_row_access(const ir::Instruction& access);

    // In item_loops.cpp.
    void write_loop(const ir::Instruction& loop);
    void write_lone_turn(const ir::Instruction& loop, const Trace::Loop& known);
    void write_turns(const ir::Instruction& loop, const Trace::Loop& known);
    void write_even_turns(const ir::Instruction& loop, const Trace::Loop& known, const EvenLoop& even);
    void write_if(ir::Value condition, std::span<const ir::Instruction* const> code);
    void begin_turn(const ir::Instruction& loop);
    void set_cells(const std::vector<std::pair<ir::VariableRef, Form>>& cells);

    // In item_loads.cpp.
    ir::Value load(const Touch& touch);
    ir::Value read(const Touch& touch, const Form& place);
    Input source_of(const Touch& load) const;
    ir::Value checked_load(const Touch& touch);
    ir::Value load_by_index(const Touch& touch);

    Shared shared_;
    Trace& trace_;
    Indexer indexer_;
    Indexer::Owner owner_{};
    Context on_lattice_ = anywhere;
    OwnStores stores_;
    OwnStores last_turns_;           // For the clusters with `next_loads`.
    std::optional<OwnStores> kept_;  // In a sweep that replays loops, the stores of the owner's turn.
    ir::Value is_owners_turn_;
    FirstFault fault_;
    std::unordered_map<ir::Value, const Touch*> touches_;
    std::unordered_map<const Touch*, const Cluster*> stored_in_;
    std::vector<OpenLoop> open_loops_;
};

}  // namespace fragpu::compiler::clc::inverted
