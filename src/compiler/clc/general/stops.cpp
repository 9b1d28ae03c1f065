#include "compiler/clc/general/stops.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace fragpu::compiler::clc::general {
namespace {

using ir::Op;

/// The others are the library's, which are short.
bool is_users(const ir::Instruction& loop) {
    bool is = false;
    walk(loop.blocks[0], [&is](const ir::Instruction& each) { is = is || each.op >= Op::turn; });
    return is;
}

/// A barrier that no turn can miss keeps a group in step by itself.
bool may_skip_barriers(const ir::Block& body) {
    return contains(body, Op::barrier) &&
           std::ranges::none_of(body, [](ir::Value each) { return each->op == Op::barrier; });
}

/// The most that the log may hold at some point of the code.
struct Pending {
    std::size_t entries = 0;
    std::set<std::size_t> memories{};

    void add(std::size_t more) { entries = std::min(entries + more, Stops::unbounded); }

    void join(const Pending& other) {
        entries = std::max(entries, other.entries);
        memories.insert(other.memories.begin(), other.memories.end());
    }
};

class StopFinder {
public:
    StopFinder(const Variant& variant, std::size_t page_entries)
        : variant_(variant), page_entries_(page_entries) {}

    Stops run(const Entry& entry) {
        const std::vector<Use> uses = uses_in(entry);
        stops_.memories.resize(uses.size());
        for (std::size_t at = 0; at < uses.size(); ++at)
            stops_.memories[variant_.objects[at].memory].add(uses[at]);
        walk(entry.code.body, [this](const ir::Instruction& each) {
            for (const ir::Value operand : each.operands) {
                if (operand->op == Op::atomic) stops_.answered.insert(operand);
            }
        });
        follow(entry.code.body);
        return std::move(stops_);
    }

private:
    std::size_t memory_of(const ir::Instruction& access) const {
        return variant_.objects[Access::of(access).object].memory;
    }

    bool always_stops(const ir::Instruction& each) const {
        if (each.op == Op::memory_load) return !variant_.objects[Access::of(each).object].texture;
        return each.op == Op::barrier || stops_.answered.contains(&each);
    }

    void follow(const ir::Block& block) {
        for (const ir::Instruction* each : block) {
            const auto first = static_cast<std::uint32_t>(stops_.places.size());
            follow(*each);
            const auto last = static_cast<std::uint32_t>(stops_.places.size() - 1);
            if (last >= first) stops_.spans[each] = {first, last};
        }
    }

    void follow(const ir::Instruction& each) {
        if (each.op == Op::branch) return follow_branch(each);
        if (each.op == Op::loop) return follow_loop(each);
        if (each.op == Op::leave) return past_loop_.join(std::exchange(pending_, {}));
        if (each.op == Op::memory_load) follow_load(each);
        if (is_write(each)) pending_.memories.insert(memory_of(each));
        pending_.add(own_entries(each));
        stops_.most_entries = std::max(stops_.most_entries, pending_.entries);
        if (!always_stops(each)) return;
        stops_.places.push_back(&each);
        stops_.certain.insert(&each);
        pending_ = {};
    }

    void follow_branch(const ir::Instruction& branch) {
        Pending other = pending_;
        follow(branch.blocks[0]);
        std::swap(other, pending_);
        follow(branch.blocks[1]);
        pending_.join(other);
    }

    void follow_loop(const ir::Instruction& loop) {
        if (!is_users(loop)) return;
        stops_.places.push_back(&loop);
        if (may_skip_barriers(loop.blocks[0])) stops_.counted.push_back(&loop);
        find_repeated(loop.blocks[0]);
        pending_.join(after_a_turn(loop.blocks[0]));
        Pending outer = std::exchange(past_loop_, {});
        follow(loop.blocks[0]);
        pending_ = std::exchange(past_loop_, std::move(outer));
    }

    void find_repeated(const ir::Block& body) {
        std::unordered_set<const ir::Variable*> stored;
        walk(body, [&stored](const ir::Instruction& each) {
            if (each.op == Op::store) stored.insert(each.variable.get());
        });
        std::unordered_set<ir::Value> changing;
        walk(body, [&](const ir::Instruction& each) {
            const bool follows =
                std::ranges::any_of(each.operands, [&](ir::Value of) { return changing.contains(of); });
            if (follows || each.op == Op::atomic ||
                (each.op == Op::load && stored.contains(each.variable.get())))
                changing.insert(&each);
            if (each.op == Op::memory_store && !changing.contains(each.operands[0]) &&
                stops_.memories[memory_of(each)].is_plain())
                stops_.repeated.insert(&each);
        });
    }

    /// What turns of a loop may leave for the next: all that follows the last stop that each must make.
    Pending after_a_turn(const ir::Block& body) const {
        const auto last_stop =
            std::find_if(body.rbegin(), body.rend(), [this](ir::Value each) { return always_stops(*each); });
        const ir::Block rest(last_stop.base(), body.end());
        Pending left{entries_in(rest)};
        if (left.entries > 0 && (last_stop == body.rend() || contains(rest, Op::loop)))
            left.entries = Stops::unbounded;
        walk(rest, [&](const ir::Instruction& each) {
            if (is_write(each)) left.memories.insert(memory_of(each));
        });
        return left;
    }

    void follow_load(const ir::Instruction& load) {
        const Reading reading = stops_.readings[&load] = reading_of(load);
        if (reading == Reading::remote) pending_.add(1);
        if (reading == Reading::logged)
            stops_.least_entries = std::max(stops_.least_entries, pending_.entries);
        const bool watches = reading == Reading::paged || reading == Reading::guarded;
        if (watches) stops_.memories[memory_of(load)].is_watched = true;
        if (watches || reading == Reading::polling) stops_.places.push_back(&load);
        if (reading == Reading::polling) pending_ = {};
    }

    Reading reading_of(const ir::Instruction& load) const {
        const Stops::Memory& memory = stops_.memories[memory_of(load)];
        if (always_stops(load)) return Reading::remote;
        if (memory.is_written() && Access::of(load).is_volatile) return Reading::polling;
        if (!pending_.memories.contains(memory_of(load))) return Reading::direct;
        if (!memory.is_plain()) return Reading::guarded;
        return pending_.entries <= page_entries_ ? Reading::logged : Reading::paged;
    }

    const Variant& variant_;
    std::size_t page_entries_;
    Stops stops_;
    Pending pending_;
    Pending past_loop_;  // What the ways out of the innermost loop leave.
};

}  // namespace

Stops find_stops(const Entry& entry, const Variant& variant, std::size_t page_entries) {
    return StopFinder(variant, page_entries).run(entry);
}

std::size_t own_entries(const ir::Instruction& each) {
    if (each.op == Op::print) return 1 + each.operands.size();
    return is_write(each) ? each.operands.size() - 2 : 0;
}

std::size_t entries_in(const ir::Block& code) {
    std::size_t entries = 0;
    walk(code, [&entries](const ir::Instruction& each) { entries += own_entries(each); });
    return entries;
}

}  // namespace fragpu::compiler::clc::general
