#include "compiler/clc/direct/skeleton.hpp"

#include <array>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace fragpu::compiler::clc::direct {
namespace {

using ir::Op;
using ir::Value;

bool is_of_cell(Value each, Op op) { return each->op == op && each->variable->length == 0; }

/// The words and bools that offsets, checks and conditions depend on, with the stores that they pass through.
std::unordered_set<Value> steering_in(const ir::Block& body) {
    std::unordered_map<const ir::Variable*, ir::Block> stores;
    ir::Values pending;
    walk(body, [&](const ir::Instruction& each) {
        if (is_of_cell(&each, Op::store)) stores[each.variable.get()].push_back(&each);
        if (is_access(each) || each.op == Op::check || each.op == Op::branch)
            pending.push_back(each.operands[0]);
        if (is_access(each)) pending.push_back(each.operands[1]);
    });
    std::unordered_set<Value> found;
    while (!pending.empty()) {
        const Value each = pending.back();
        pending.pop_back();
        if (!found.insert(each).second) continue;
        const ir::Values more = is_of_cell(each, Op::load) ? std::exchange(stores[each->variable.get()], {})
                                : is_spanned(*each) || each->op == Op::store ? each->operands
                                                                             : ir::Values{};
        pending.insert(pending.end(), more.begin(), more.end());
    }
    return found;
}

class BoneSetter {
public:
    BoneSetter(const Entry& entry, const Outline& outline, Skeleton& skeleton)
        : outline_(outline), skeleton_(skeleton), steering_(steering_in(entry.code.body)) {}

    std::vector<Bone> bones_of(const ir::Block& block) {
        std::vector<Bone> bones;
        for (const Value each : block) {
            const bool steers = steering_.contains(each);
            if (steers && each->op != Op::store) add_node(each);
            const bool is_of_steering_cell = steers && (is_of_cell(each, Op::load) || each->op == Op::store);
            const bool is_long_call = each->op == Op::apply && each->function->loops > 0;
            const auto site = outline_.site_numbers.find(each);
            const bool is_site = site != outline_.site_numbers.end();
            if (!is_site && !is_of_steering_cell && !is_long_call && each->op != Op::branch &&
                each->op != Op::leave)
                continue;

            Bone bone{.code = each, .site = is_site ? std::optional(site->second) : std::nullopt};
            if (is_of_steering_cell) bone.cell = cell_of(*each->variable);
            if (each->op == Op::load) bone.node = node_of(each);
            if (!is_long_call && !each->operands.empty()) bone.node = node_of(each->operands[0]);
            if (is_access(*each)) bone.is_sound = node_of(each->operands[1]);
            for (const ir::Block& inner : each->blocks) bone.blocks.push_back(bones_of(inner));
            if (each->op == Op::loop) find_strides(bone);
            bones.push_back(std::move(bone));
        }
        return bones;
    }

private:
    Facts::Node add_node(Value value) {
        std::array<Facts::Node, 3> operands{};
        for (std::size_t at = 0; is_spanned(*value) && at < value->operands.size(); ++at)
            operands[at] = node_of(value->operands[at]);
        const Facts::Node node = skeleton_.facts.add(value, operands);
        if (value->op == Op::argument) skeleton_.arguments.push_back(node);
        return nodes_[value] = node;
    }

    /// Only an input is met before it has one.
    Facts::Node node_of(Value value) {
        const auto found = nodes_.find(value);
        return found != nodes_.end() ? found->second : add_node(value);
    }

    std::size_t cell_of(const ir::Variable& variable) {
        const auto [found, is_new] = cells_.try_emplace(&variable, skeleton_.cells.size());
        if (is_new) skeleton_.cells.push_back(variable.type);
        return found->second;
    }

    /// A store on the way out of the loop does not count against a stride, as no turn follows it.
    static void count_stores(const std::vector<Bone>& bones, bool is_nested, int weight,
                             std::unordered_map<std::size_t, int>& counts) {
        if (!is_nested && !bones.empty() && bones.back().code->op == Op::leave) weight = 0;
        for (const Bone& each : bones) {
            if (each.code->op == Op::store) counts[each.cell] += weight;
            for (const auto& inner : each.blocks)
                count_stores(inner, is_nested || each.code->op == Op::loop, weight, counts);
        }
    }

    void find_strides(Bone& loop) {
        std::unordered_map<std::size_t, int> counts;
        count_stores(loop.blocks[0], false, 1, counts);
        for (const auto& [cell, count] : counts) loop.stored.push_back(cell);
        std::unordered_map<std::size_t, Value> loads;
        for (Bone& each : loop.blocks[0]) {
            if (each.code->op == Op::load) loads[each.cell] = each.code;
            if (each.code->op != Op::store || counts[each.cell] != 1 || !loads.contains(each.cell)) continue;
            Bone::Stride stride{node_of(loads[each.cell])};
            if (find_terms(each.code->operands[0], loads[each.cell], stride.terms))
                each.stride = std::move(stride);
        }
    }

    /// Whether `sum` is `load` and some terms, which it then adds to the list.
    bool find_terms(Value sum, Value load, std::vector<Bone::Term>& terms, int depth = 0) {
        constexpr int deepest = 6;
        if (sum == load) return true;
        if (depth == deepest || !is_spanned(*sum)) return false;
        if (sum->op == Op::convert) return find_terms(sum->operands[0], load, terms, depth + 1);
        const std::size_t sides = sum->op == Op::add ? 2 : sum->op == Op::subtract ? 1 : 0;
        for (std::size_t side = 0; side < sides; ++side) {
            if (!find_terms(sum->operands[side], load, terms, depth + 1)) continue;
            terms.push_back({node_of(sum->operands[1 - side]), sum->op == Op::subtract});
            return true;
        }
        return false;
    }

    const Outline& outline_;
    Skeleton& skeleton_;
    std::unordered_set<Value> steering_;
    std::unordered_map<Value, Facts::Node> nodes_;
    std::unordered_map<const ir::Variable*, std::size_t> cells_;
};

}  // namespace

Skeleton::Skeleton(const Entry& entry, const Outline& outline) {
    body = BoneSetter(entry, outline, *this).bones_of(entry.code.body);
}

}  // namespace fragpu::compiler::clc::direct
