#include "compiler/clc/lowering/jumps.hpp"

#include <algorithm>

namespace fragpu::compiler::clc::lowering {

Jumps::Jumps(const Statement& body) {
    add(body, 0);
    for (std::size_t at = 0; at < nodes_.size(); ++at) {
        const Statement& statement = *nodes_[at].statement;
        if (statement.kind == Statement::Kind::go_to) follow(at, statement.label);
        for (const Statement::Case& each : statement.cases) follow(at, each.label);
    }
}

std::optional<ir::Range> Jumps::entries_of(const Statement& statement) const {
    const auto found = entries_.find(&statement);
    return found != entries_.end() ? std::optional(found->second) : std::nullopt;
}

void Jumps::add(const Statement& statement, std::size_t parent) {
    const std::size_t node = nodes_.size();
    nodes_.push_back({&statement, parent});
    if (statement.kind == Statement::Kind::label)
        labels_.emplace(statement.label, Label{static_cast<std::int64_t>(labels_.size()) + 1, node});
    for (const Statement& inner : statement.statements) add(inner, node);
    nodes_[node].end = nodes_.size();
}

/// Marks the statements between the label and where the search for it starts: a switch, or a `goto`'s block.
void Jumps::follow(std::size_t jump, std::size_t label) {
    const bool is_go_to = nodes_[jump].statement->kind == Statement::Kind::go_to;
    const auto starts_search = [&](std::size_t node) {
        if (!is_go_to) return node == jump;
        return node < jump && jump < nodes_[node].end &&
               nodes_[node].statement->kind == Statement::Kind::block;
    };
    const auto [number, first] = labels_.at(label);
    std::size_t outermost = first;
    for (std::size_t node = first; node != 0 && !starts_search(node); node = nodes_[node].parent) {
        ir::Range& range =
            entries_.try_emplace(nodes_[node].statement, ir::Range{number, number}).first->second;
        range = {std::min(range.least, number), std::max(range.most, number)};
        outermost = node;
    }
    if (!is_go_to) return;
    const Statement* block = nodes_[nodes_[outermost].parent].statement;
    blocks_[nodes_[jump].statement] = block;
    if (outermost <= jump) repeating_.insert(block);
}

}  // namespace fragpu::compiler::clc::lowering
