#include "compiler/clc/lowering/flows.hpp"

#include <unordered_set>
#include <utility>
#include <vector>

#include "compiler/clc/lowering/pointers.hpp"

namespace fragpu::compiler::clc::lowering {
namespace {

bool is_of_cell(ir::Value value) { return value->variable && value->variable->length == 0; }

const void* source_of(ir::Value value) {
    return is_of_cell(value) ? static_cast<const void*>(value->variable.get()) : value;
}

}  // namespace

Flows::Flows(const ir::Function& function, const Objects& objects) : objects_(objects) {
    walk(function.body, [this](const ir::Instruction& each) {
        if (each.op == ir::Op::store && is_of_cell(&each))
            stored_[each.variable.get()].push_back(each.operands[0]);
        if (is_open(&each, open::address)) addressed_.push_back(each.operands.back());
    });
    for (std::size_t object = 0; object < objects.count(); ++object) {
        if (objects[object].is_in_a_table) in_tables_.insert(object);
    }
}

/// Only a constant can be both an object and an address, so nothing is remembered of those.
const Flows::Set& Flows::reaching(ir::Value value, bool is_address) {
    Set found;
    std::unordered_set<const void*> seen;
    std::vector<std::pair<ir::Value, bool>> pending{{value, is_address}};
    const auto follow = [&pending](const ir::Values& more, bool are_addresses) {
        for (const ir::Value each : more) pending.emplace_back(each, are_addresses);
    };
    while (!pending.empty()) {
        const auto [each, as_address] = pending.back();
        pending.pop_back();
        if (each->is_constant() && (!as_address || each->is(0))) {
            found.insert(static_cast<std::size_t>(each->number));
            continue;
        }
        if (!seen.insert(source_of(each)).second) continue;
        if (const auto known = known_.find(source_of(each)); known != known_.end() && !each->is_constant()) {
            found.insert(known->second.begin(), known->second.end());
        } else if (each->op == ir::Op::select) {
            follow({each->operands[1], each->operands[2]}, as_address);
        } else if (is_of_cell(each)) {
            follow(stored_[each->variable.get()], as_address);
        } else if (is_open(each, as_address ? open::address : open::object_at)) {
            follow({each->operands.back()}, !as_address);
        } else if (seen.insert(&addressed_).second) {
            follow(addressed_, false);
            found.insert(in_tables_.begin(), in_tables_.end());
        }
    }
    return known_[source_of(value)] = std::move(found);
}

Flows::Set Flows::within(const Set& found, Space space) const {
    Set kept;
    for (const std::size_t object : found)
        kept.insert(objects_[object].space == space ? object : Objects::null);
    return kept.empty() ? Set{Objects::null} : kept;
}

}  // namespace fragpu::compiler::clc::lowering
