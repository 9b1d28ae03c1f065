#include "compiler/analysis/reach.hpp"

#include <algorithm>
#include <unordered_map>

#include "compiler/analysis/counters.hpp"
#include "compiler/analysis/ranges.hpp"

namespace fragpu::compiler {
namespace {

using ir::Op;
using ir::Range;

Range only(std::int64_t value) { return {value, value}; }
Range only(std::size_t value) { return only(static_cast<std::int64_t>(value)); }
std::int64_t middle(Range range) { return (range.least + range.most) / 2; }
bool is_one_value(Range range) { return range.least == range.most; }
bool has_range(ir::Value value) { return value->type == ir::Type::boolean || is_narrow(value->type); }

/// A flat index runs over all the elements.
std::size_t length_along(const Shape& shape, std::size_t axis, bool is_flat) {
    return is_flat ? shape.size() : shape[axis];
}

/// 1 is true.
Range truth_of(Op op, Range a, Range b) {
    const auto verdict = [](bool holds, bool fails) { return Range{holds ? 1 : 0, fails ? 0 : 1}; };
    const bool differ = a.most < b.least || b.most < a.least;
    switch (op) {
        case Op::less: return verdict(a.most < b.least, a.least >= b.most);
        case Op::less_equal: return verdict(a.most <= b.least, a.least > b.most);
        case Op::equal: return verdict(is_one_value(a) && a == b, differ);
        case Op::bit_xor: return verdict(differ, is_one_value(a) && a == b);
        case Op::bit_not: return {1 - a.most, 1 - a.least};
        case Op::bit_and: return {a.least & b.least, a.most & b.most};
        case Op::bit_or: return {a.least | b.least, a.most | b.most};
        default: return {0, 1};
    }
}

}  // namespace

/// Follows the code in order, so each value gets its node when all that is known at its use is at hand.
class ReachFinder::Tracer {
public:
    explicit Tracer(ReachFinder& finder) : finder_(finder) {}

    void trace(const ir::Block& block) {
        for (const ir::Instruction* each : block) {
            if (each->op == Op::read) note_read(*each);
            if (each->op == Op::store) cells_[each->variable.get()] = each->operands[0];
            if (each->op == Op::load && each->operands.empty())
                sources_[each] = cells_.try_emplace(each->variable.get(), each).first->second;
            if (each->op == Op::loop) enter(*each);
            for (const ir::Block& inner : each->blocks) trace_apart(inner);
            if (const auto test = tests_.find(each); test != tests_.end()) pass(test->second);
        }
    }

private:
    struct Test {
        Counter counter;
        std::size_t start;
    };

    void note_read(const ir::Instruction& read) {
        for (std::size_t axis = 0; axis + 1 < read.operands.size(); ++axis) {
            const std::size_t node = node_of(read.operands[axis + 1]);
            finder_.indices_.push_back({node, &read, axis});
        }
    }

    void enter(const ir::Instruction& loop) {
        const std::optional<Counter> counter = counter_of(loop);
        const auto start = counter ? cells_.find(counter->load->variable.get()) : cells_.end();
        if (counter && counter->offset == 0 && start != cells_.end())
            tests_.insert({counter->test, {*counter, node_of(start->second)}});
        forget_stores_in(loop.blocks[0]);
    }

    /// What a block learns of the cells does not hold after it.
    void trace_apart(const ir::Block& block) {
        const auto before = cells_;
        trace(block);
        cells_ = before;
        if (!ends_by_leaving(block)) forget_stores_in(block);
    }

    void forget_stores_in(const ir::Block& block) {
        walk(block, [this](const ir::Instruction& each) {
            if (each.op == Op::store) cells_.erase(each.variable.get());
        });
    }

    /// Whatever is traced from here on, and can see the counter's load, comes after its test.
    void pass(const Test& test) {
        const Counter& counter = test.counter;
        const std::int64_t step = counter.step.least > 0 ? counter.step.least : counter.step.most;
        const std::size_t node =
            add({counter.load, {test.start, node_of(counter.bound)}, step, counter.is_strict});
        nodes_[counter.load] = nodes_[sources_.at(counter.load)] = node;
    }

    std::size_t node_of(ir::Value value) {
        if (const auto source = sources_.find(value); source != sources_.end() && source->second != value)
            return node_of(source->second);
        if (const auto known = nodes_.find(value); known != nodes_.end()) return known->second;
        Node node{value};
        if (value->op >= Op::add && value->op <= Op::convert && has_range(value) &&
            std::ranges::all_of(value->operands, has_range)) {
            for (const ir::Value operand : value->operands) node.operands.push_back(node_of(operand));
        }
        return nodes_[value] = add(std::move(node));
    }

    std::size_t add(Node node) {
        finder_.nodes_.push_back(std::move(node));
        return finder_.nodes_.size() - 1;
    }

    ReachFinder& finder_;
    std::unordered_map<const ir::Variable*, ir::Value> cells_;
    std::unordered_map<ir::Value, ir::Value> sources_;  // What each load gives, or else that load.
    std::unordered_map<ir::Value, std::size_t> nodes_;
    std::unordered_map<const ir::Instruction*, Test> tests_;
};

ReachFinder::ReachFinder(const ir::Function& element, std::size_t indices) : has_flat_index_(indices == 1) {
    Tracer(*this).trace(element.body);
}

Reach ReachFinder::find(std::span<const Given> given) const {
    constexpr std::int64_t many_turns = 128;
    constexpr std::int64_t as_good_as_unknown = 1 << 28;
    Reach reach{std::vector<unsigned>(given.size() - 1)};
    std::vector<Range> ranges;
    ranges.reserve(nodes_.size());
    for (const Node& node : nodes_) {
        ranges.push_back(range_of(node, ranges, given));
        if (node.step == 0) continue;
        const std::int64_t turns =
            (middle(ranges[node.operands[1]]) - middle(ranges[node.operands[0]])) / node.step;
        reach.has_long_loop = reach.has_long_loop || (turns >= many_turns && turns < as_good_as_unknown);
    }
    for (const auto& [node, read, axis] : indices_) {
        const std::size_t array = read->array_number();
        const std::size_t length = length_along(given[array].shape, axis, read->operands.size() == 2);
        if (ranges[node].least < 0 || ranges[node].most >= static_cast<std::int64_t>(length))
            reach.overruns[array] |= 1U << axis;
    }
    return reach;
}

Range ReachFinder::range_of(const Node& node, std::span<const Range> earlier,
                            std::span<const Given> given) const {
    const ir::Instruction& value = *node.value;
    const auto number = static_cast<std::size_t>(value.number);
    if (!node.operands.empty()) {
        const Range a = earlier[node.operands[value.op == Op::select ? 1 : 0]];
        const Range b = earlier[node.operands.back()];
        const std::int64_t margin = node.is_strict ? 1 : 0;
        if (node.step > 0) return {a.least, std::max(a.least, b.most - margin)};
        if (node.step < 0) return {std::min(a.most, b.least + margin), a.most};
        if (const Range choice = earlier[node.operands[0]]; value.op == Op::select && is_one_value(choice))
            return choice.least == 1 ? a : b;
        return value.type == ir::Type::boolean ? truth_of(value.op, a, b)
                                               : range_after(value.op, value.type, a, b);
    }
    if (value.type == ir::Type::boolean) return value.is_constant() ? only(value.integer()) : Range{0, 1};
    if (value.op == Op::uniform)
        return only(static_cast<std::int64_t>(given[number / 16].numbers[number % 16]));
    if (value.op == Op::index) {
        const std::size_t length = length_along(given.back().shape, number, has_flat_index_);
        return {0, static_cast<std::int64_t>(std::max<std::size_t>(length, 1)) - 1};
    }
    if (value.op != Op::size && value.op != Op::extent) return value.range;
    const Shape& shape = given[value.array_number()].shape;
    return value.op == Op::size    ? only(shape.size())
           : number < shape.rank() ? only(shape[number])
                                   : value.range;
}

}  // namespace fragpu::compiler
