// How `goto` and `switch` become structured code.
//
// A function has a variable that holds the label which it is *seeking*, or 0. A jump sets it, and leaves as
// far as the innermost block that holds both itself and the label. From there on, code is skipped unless the
// label is inside it, and branches, loops and switches are entered without their tests. If the label has
// been passed, the block runs again. The label ends the search.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/clc/tree.hpp"

namespace fragpu::compiler::clc::lowering {

/// The jumps of one function.
class Jumps {
public:
    explicit Jumps(const Statement& body);

    /// Labels are numbered from 1 as they are written, so those in one statement are a range.
    std::int64_t number_of(std::size_t label) const { return labels_.at(label).number; }

    /// Of the labels in the statement that are sought from outside it, if there are any.
    std::optional<ir::Range> entries_of(const Statement& statement) const;

    /// The innermost block that holds a `goto` and its label.
    const Statement& block_of(const Statement& go_to) const { return *blocks_.at(&go_to); }

    /// Whether a block is that of a `goto` which may have passed its label.
    bool repeats(const Statement& block) const { return repeating_.contains(&block); }

private:
    struct Node {
        const Statement* statement;
        std::size_t parent;
        std::size_t end = 0;  // It holds the nodes from itself up to this one.
    };

    struct Label {
        std::int64_t number;
        std::size_t node;
    };

    void add(const Statement& statement, std::size_t parent);
    void follow(std::size_t jump, std::size_t label);

    std::vector<Node> nodes_;  // In the order of the text.
    std::unordered_map<std::size_t, Label> labels_;
    std::unordered_map<const Statement*, ir::Range> entries_;
    std::unordered_map<const Statement*, const Statement*> blocks_;
    std::unordered_set<const Statement*> repeating_;
};

}  // namespace fragpu::compiler::clc::lowering
