#include "compiler/clc/direct/facts.hpp"

#include <algorithm>
#include <utility>

namespace fragpu::compiler::clc::direct {
namespace {

/// What the IR says of a value in any launch.
Span span_in_any_launch(ir::Value value) {
    if (value->is_constant()) return Span::of(value->integer());
    return value->type == ir::Type::boolean ? Span::of({0, 1}) : Span::of(value->range, value->zero_bits);
}

}  // namespace

Facts::Node Facts::add(ir::Value value, const std::array<Node, 3>& operands) {
    nodes_.push_back({value, operands, is_spanned(*value), span_in_any_launch(value)});
    return nodes_.size() - 1;
}

Span Facts::of(Node node, int depth) {
    constexpr int deepest = 100;
    Known& known = nodes_[node];
    if (known.is_computed && known.time != time_) {
        ++work_;
        known.span = depth < deepest ? compute(known, depth + 1) : span_in_any_launch(known.value);
        known.time = time_;
    }
    return known.assumed ? overlap(known.span, *known.assumed, known.value->type).value_or(*known.assumed)
                         : known.span;
}

Span Facts::compute(const Known& known, int depth) {
    const ir::Instruction& operation = *known.value;
    const Node first = known.operands[0], last = known.operands[operation.operands.size() - 1];
    const Span a = of(first, depth);
    if (operation.op == ir::Op::select) {
        if (a.is_single()) return of(known.operands[a.is(1) ? 1 : 2], depth);
        return hull(chosen(known, true, depth), chosen(known, false, depth), operation.type);
    }
    const Span b = of(last, depth);
    const ir::Type type = operation.operands[0]->type;
    if (operation.op == ir::Op::subtract && nodes_[first].floor == last) {
        const ir::Range upper = a.as(type), lower = b.as(type);
        const std::int64_t least = std::max<std::int64_t>(upper.least - lower.most, 0);
        return Span::of({least, std::max(upper.most - lower.least, least)},
                        std::min(a.zero_bits, b.zero_bits));
    }
    // A long's sum carries if its low word is less than one of those that were added.
    if (const Known& sum = nodes_[first]; operation.op == ir::Op::less && type == ir::Type::u32 &&
                                          sum.value->op == ir::Op::add &&
                                          (sum.operands[0] == last || sum.operands[1] == last)) {
        if (of(sum.operands[0], depth).as(type).most + of(sum.operands[1], depth).as(type).most <= UINT32_MAX)
            return Span::of(0);
    }
    return span_after(operation, a, b);
}

/// One side of a select. In `i < n ? i : n - 1` the condition bounds it.
Span Facts::chosen(const Known& choice, bool side, int depth) {
    const Node node = choice.operands[side ? 1 : 2];
    const Span span = of(node, depth);
    const Known& test = nodes_[choice.operands[0]];
    if (!test.is_computed || (test.value->op != ir::Op::less && test.value->op != ir::Op::less_equal))
        return span;
    const Node lower = test.operands[side ? 0 : 1], upper = test.operands[side ? 1 : 0];
    const int gap = (test.value->op == ir::Op::less) == side ? 1 : 0;
    const ir::Type type = choice.value->type;
    if (node != lower && node != upper) return span;
    ir::Range range = span.as(type);
    if (node == lower) range.most = std::min(range.most, of(upper, depth).as(type).most - gap);
    if (node == upper) range.least = std::max(range.least, of(lower, depth).as(type).least + gap);
    return range.least <= range.most ? Span::of(range, span.zero_bits) : span;
}

bool Facts::assume(Node condition, bool holds, int depth) {
    constexpr int deepest = 24;
    if (const Span span = of(condition); span.is_single()) return span.is(1) == holds;
    narrow(condition, Span::of(holds ? 1 : 0));
    const Known& known = nodes_[condition];
    if (!known.is_computed || depth == deepest) return true;
    const Node a = known.operands[0], b = known.operands[1];
    switch (const ir::Op op = known.value->op) {
        case ir::Op::bit_not: return assume(a, !holds, depth + 1);
        case ir::Op::bit_and:
        case ir::Op::bit_or:
            if (holds == (op == ir::Op::bit_and))
                return assume(a, holds, depth + 1) && assume(b, holds, depth + 1);
            if (of(a).is(holds ? 0 : 1)) return assume(b, holds, depth + 1);
            return !of(b).is(holds ? 0 : 1) || assume(a, holds, depth + 1);
        case ir::Op::less:
        case ir::Op::less_equal:
            return holds ? order(a, b, op == ir::Op::less) : order(b, a, op != ir::Op::less);
        case ir::Op::equal:
            return holds ? narrow(a, of(b)) && narrow(b, of(a)) : tell_apart(a, b) && tell_apart(b, a);
        default: return true;
    }
}

bool Facts::order(Node lower, Node upper, bool is_strict) {
    const ir::Type type = value_of(lower)->type;
    const ir::Range low = of(lower).as(type), high = of(upper).as(type);
    const int gap = is_strict ? 1 : 0;
    if (low.least + gap > high.most) return false;
    changes_.push_back({upper, nodes_[upper].assumed, std::exchange(nodes_[upper].floor, lower)});
    refresh();
    return narrow(lower, Span::of({low.least, high.most - gap})) &&
           narrow(upper, Span::of({low.least + gap, high.most}));
}

/// That helps if the other is one number, at an end of the node's span.
bool Facts::tell_apart(Node node, Node other) {
    const ir::Type type = value_of(node)->type;
    const ir::Range barred = of(other).as(type);
    ir::Range range = of(node).as(type);
    if (barred.least != barred.most) return true;
    if (range.least == barred.least) ++range.least;
    if (range.most == barred.least) --range.most;
    return range.least <= range.most && narrow(node, Span::of(range));
}

/// What is learnt of a sum or a conversion goes on to its operands.
bool Facts::narrow(Node node, const Span& span, int depth) {
    constexpr int deepest = 4;
    Known& known = nodes_[node];
    const Span before = of(node);
    const std::optional<Span> after = overlap(before, span, known.value->type);
    if (!after) return false;
    if (after->most - after->least >= before.most - before.least) return true;
    changes_.push_back({node, std::exchange(known.assumed, after), known.floor});
    refresh();
    if (!known.is_computed || depth == deepest) return true;
    const Node a = known.operands[0], b = known.operands[1];
    switch (known.value->op) {
        case ir::Op::convert: return narrow(a, *after, depth + 1);
        case ir::Op::add: return narrow(a, *after - of(b), depth + 1) && narrow(b, *after - of(a), depth + 1);
        case ir::Op::subtract: return narrow(a, *after + of(b), depth + 1);
        default: return true;
    }
}

void Facts::forget_since(std::size_t mark) {
    if (changes_.size() > mark) refresh();
    for (; changes_.size() > mark; changes_.pop_back()) {
        const Change& change = changes_.back();
        nodes_[change.node].assumed = change.assumed;
        nodes_[change.node].floor = change.floor;
    }
}

}  // namespace fragpu::compiler::clc::direct
