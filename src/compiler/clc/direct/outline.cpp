#include "compiler/clc/direct/outline.hpp"

#include <algorithm>
#include <unordered_set>

namespace fragpu::compiler::clc::direct {
namespace {

using ir::Op;
using ir::Value;

/// The first barrier of the block itself, if no item can leave before it.
Value sure_barrier(const ir::Block& block) {
    const auto stop =
        std::ranges::find_if(block, [](Value each) { return each->op == Op::barrier || may_leave(each); });
    return stop != block.end() && (*stop)->op == Op::barrier ? *stop : nullptr;
}

class SiteFinder {
public:
    SiteFinder(const Entry& entry, Outline& outline)
        : outline_(outline), uniformity_(entry, {.has_no_races = false}) {
        walk(entry.code.body, [this](const ir::Instruction& each) {
            for (const Value operand : each.operands) {
                if (operand->op == Op::atomic) answered_.insert(operand);
            }
        });
        find(entry.code.body, nullptr);
    }

private:
    /// `turn` is the body of the innermost loop, if that has a barrier.
    void find(const ir::Block& block, const ir::Block* turn) {
        for (const Value each : block) {
            if (is_access(*each) || each->op == Op::check) add({each});
            if (each->op == Op::loop) {
                const ir::Block& body = each->blocks[0];
                const bool has_barrier = contains(body, Op::barrier);
                const Varies varies = std::max(uniformity_.of(each), uniformity_.reach_of(each));
                Site site{.code = each, .varies = has_barrier ? Varies::never : varies};
                note_polling(body, site);
                add(site);
                find(body, has_barrier ? &body : nullptr);
            } else if (each->op == Op::branch) {
                const bool steers = contains({each}, Op::barrier) || (turn != nullptr && may_leave(each));
                if (steers && std::max(uniformity_.of(each), uniformity_.reach_of(each)) != Varies::never)
                    add(vote_on(each, turn == &block ? turn : nullptr));
                for (const ir::Block& side : each->blocks) find(side, turn);
            }
        }
    }

    /// `turn` is the body of a loop that has the branch in no other.
    Site vote_on(Value branch, const ir::Block* turn) const {
        Site site{branch, uniformity_.of(branch), uniformity_.reach_of(branch)};
        for (const bool is_taken : {true, false}) {
            ir::Block next = branch->blocks[is_taken ? 0 : 1];
            if (turn != nullptr && ends_by_leaving(branch->blocks[is_taken ? 1 : 0])) {
                const auto own = std::ranges::find(*turn, branch);
                next.insert(next.end(), own + 1, turn->end());
                next.insert(next.end(), turn->begin(), own);
            }
            site.barrier = sure_barrier(next);
            site.waits_if = is_taken;
            if (site.barrier != nullptr) break;
        }
        return site;
    }

    /// A loop waits only at an address that stays put. It does not if it takes tickets there, nor if it tries
    /// to replace the value that it has just seen, as that fails only where another item has succeeded.
    void note_polling(const ir::Block& body, Site& site) const {
        const std::unordered_set<Value> changing = changing_in(body);
        bool rereads = false, retries = false;
        walk(body, [&](const ir::Instruction& each) {
            const bool is_volatile_read = each.op == Op::memory_load && Access::of(each).is_volatile;
            if (!is_volatile_read && !answered_.contains(&each)) return;
            site.polls = true;
            if (changing.contains(each.operands[0])) return;
            const Atomic operation = Access::of(each).operation;
            if (is_volatile_read) {
                rereads = true;
            } else if (operation == Atomic::compare_exchange && changing.contains(each.operands[2])) {
                retries = true;
            } else {
                site.waits |= operation != Atomic::add || each.operands[2]->is(0);
            }
        });
        site.waits |= rereads && !retries;
    }

    /// The values that may differ from one turn to the next.
    std::unordered_set<Value> changing_in(const ir::Block& body) const {
        std::unordered_set<const ir::Variable*> stored;
        walk(body, [&](const ir::Instruction& each) {
            if (each.op == Op::store) stored.insert(each.variable.get());
        });
        std::unordered_set<Value> changing;
        walk(body, [&](const ir::Instruction& each) {
            if (stored.contains(each.variable.get()) ||
                (is_access(each) && outline_.objects[Access::of(each).object].is_written()) ||
                std::ranges::any_of(each.operands, [&](Value operand) { return changing.contains(operand); }))
                changing.insert(&each);
        });
        return changing;
    }

    void add(const Site& site) {
        outline_.site_numbers[site.code] = outline_.sites.size();
        outline_.sites.push_back(site);
    }

    Outline& outline_;
    Uniformity uniformity_;
    std::unordered_set<Value> answered_;  // The atomics whose results are used.
};

}  // namespace

Outline::Outline(const Entry& entry) : objects(uses_in(entry)) {
    walk(entry.code.body, [&](const ir::Instruction& each) {
        if (each.op == Op::print && !declined) declined = {"it calls printf", each.offset};
        has_barriers |= each.op == Op::barrier;
        needs_groups |= is_access(each) && entry.objects[Access::of(each).object].space == Space::local;
        for (const Value operand : each.operands) {
            if (operand->op != Op::argument || operand->number >= Entry::argument_of(Query::global_size))
                continue;
            const auto number = static_cast<std::size_t>(operand->number);
            (number < reads_global_id.size() ? reads_global_id[number] : needs_groups) = true;
        }
    });
    needs_groups |= has_barriers;
    if (declined) return;
    const SiteFinder finder(entry, *this);
}

}  // namespace fragpu::compiler::clc::direct
