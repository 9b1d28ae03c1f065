// What is known of a kernel's values at one point in it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "compiler/clc/direct/span.hpp"

namespace fragpu::compiler::clc::direct {

/// A value is a numbered *node*. Its span is worked out when it is asked for, from those of its operands, so
/// that a test narrows even what was computed before it.
class Facts {
public:
    using Node = std::size_t;

    /// The operands matter only if it is_spanned().
    Node add(ir::Value value, const std::array<Node, 3>& operands);

    ir::Value value_of(Node node) const { return nodes_[node].value; }

    /// Gives an argument or a load its span. Call refresh() if anything has been worked out from the last.
    void set(Node node, const Span& span) { nodes_[node].span = span; }
    void refresh() { ++time_; }

    Span of(Node node, int depth = 0);

    /// Takes a bool to be that from now on. Returns false if it cannot be.
    bool assume(Node condition, bool holds, int depth = 0);

    /// A point in time, for forget_since().
    std::size_t mark() const { return changes_.size(); }
    void forget_since(std::size_t mark);

    /// How many spans it has worked out.
    std::uint64_t work() const { return work_; }

private:
    struct Known {
        ir::Value value = nullptr;
        std::array<Node, 3> operands{};
        bool is_computed = false;
        Span span{};
        std::uint64_t time = 0;         // When `span` was computed.
        std::optional<Span> assumed{};  // It is within this too,
        std::optional<Node> floor{};    // and no less than that.
    };

    struct Change {
        Node node;
        std::optional<Span> assumed;
        std::optional<Node> floor;
    };

    Span compute(const Known& known, int depth);
    Span chosen(const Known& choice, bool side, int depth);
    bool order(Node lower, Node upper, bool is_strict);
    bool tell_apart(Node node, Node other);
    bool narrow(Node node, const Span& span, int depth = 0);

    std::vector<Known> nodes_;
    std::vector<Change> changes_;
    std::uint64_t time_ = 1, work_ = 0;
};

}  // namespace fragpu::compiler::clc::direct
