#include "compiler/clc/lowering/flows.hpp"

#include <unordered_set>
#include <utility>
#include <vector>

#include "compiler/clc/lowering/pointers.hpp"

namespace fragpu::compiler::clc::lowering {
namespace {

/// After so many, an address that has been through arithmetic or memory is of any object that has one.
constexpr std::size_t most_steps = 1'000'000;

const void* source_of(ir::Value value) {
    return value->op == ir::Op::load ? static_cast<const void*>(value->variable.get()) : value;
}

}  // namespace

struct Flows::Search {
    Set found;
    std::vector<std::pair<ir::Value, bool>> pending;  // Each with whether it is an address.
    std::array<std::unordered_set<const void*>, 2> seen;

    bool is_new(const void* source, bool is_address) {
        return seen[is_address ? 1 : 0].insert(source).second;
    }

    void follow(const ir::Values& values, bool are_addresses) {
        for (const ir::Value each : values) pending.emplace_back(each, are_addresses);
    }
};

Flows::Flows(const ir::Function& function, const Objects& objects) : objects_(objects) {
    ir::Values matches;
    walk(function.body, [&](const ir::Instruction& each) {
        if (each.op == ir::Op::store) stored_[each.variable.get()].push_back(each.operands[0]);
        if (each.op == ir::Op::memory_store || each.op == ir::Op::atomic)
            in_memory_.insert(in_memory_.end(), each.operands.begin() + 2, each.operands.end() - 1);
        if (is_open(&each, open::address)) addressed_.push_back(each.operands.back());
        if (is_open(&each, open::object_at) && !is_open(each.operands[0], open::address))
            matches.push_back(&each);
    });
    for (std::size_t object = 0; object < objects.count(); ++object) {
        if (objects[object].is_in_a_table) in_tables_.insert(object);
    }
    for (const ir::Value match : matches) {
        const auto space = static_cast<Space>(match->number);
        Set candidates = of_address(match->operands[0], space);
        candidates.erase(Objects::null);
        if (candidates.size() > 1) rivals_[space].merge(candidates);
    }
}

const Flows::Set& Flows::reaching(ir::Value value, bool is_address) {
    Search search;
    for (search.follow({value}, is_address); !search.pending.empty(); ++steps_) {
        const auto [each, as_address] = search.pending.back();
        search.pending.pop_back();
        if (!search.is_new(source_of(each), as_address)) continue;
        const auto& known = known_[as_address ? 1 : 0];
        if (const auto found = known.find(source_of(each)); found != known.end()) {
            search.found.insert(found->second.begin(), found->second.end());
        } else {
            trace(each, as_address, search);
        }
    }
    return known_[is_address ? 1 : 0][source_of(value)] = std::move(search.found);
}

/// Goes one step back from a value. The address of a constant may have been folded into any number.
void Flows::trace(ir::Value value, bool is_address, Search& search) {
    if (value->is_constant() && (!is_address || value->is(0))) {
        search.found.insert(static_cast<std::size_t>(value->number));
    } else if (value->op == ir::Op::select) {
        search.follow({value->operands[1], value->operands[2]}, is_address);
    } else if (value->op == ir::Op::load && value->variable->length == 0) {
        search.follow(stored_[value->variable.get()], is_address);
    } else if (is_open(value, open::address) || is_open(value, open::base)) {
        search.follow({value->operands.back()}, false);
    } else if (is_open(value, open::object_at)) {
        search.follow(value->operands, true);
    } else {
        if (search.is_new(&in_tables_, true)) search.found.insert(in_tables_.begin(), in_tables_.end());
        if (steps_ > most_steps) {
            if (search.is_new(&addressed_, true)) search.follow(addressed_, false);
        } else if (value->op == ir::Op::memory_load || value->op == ir::Op::atomic) {
            if (search.is_new(&in_memory_, true)) search.follow(in_memory_, true);
        } else {
            search.follow(value->op == ir::Op::load ? stored_[value->variable.get()] : value->operands, true);
        }
    }
}

Flows::Set Flows::within(const Set& found, Space space) const {
    Set kept;
    for (const std::size_t object : found)
        kept.insert(objects_[object].space == space ? object : Objects::null);
    return kept.empty() ? Set{Objects::null} : kept;
}

}  // namespace fragpu::compiler::clc::lowering
