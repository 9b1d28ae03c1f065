#include "clc/phases/script.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "clc/phases/stage.hpp"
#include "clc/rates.hpp"
#include "compiler/clc/inverted/element_code.hpp"
#include "compiler/clc/phases/course.hpp"

namespace fragpu::clc::phases {
namespace {

using compiler::clc::phases::Batch;
using compiler::clc::phases::Order;
using compiler::clc::phases::Scratch;

Batch all_groups(const Work& work) {
    std::size_t axis = 2;
    while (axis > 0 && work.global[axis] == work.local[axis]) --axis;
    return {axis, 0, work.global[axis] / work.local[axis]};
}

/// The most that one group's memories take at once.
std::size_t peak_bytes(const std::vector<Step>& steps, const Scratch& scratch) {
    std::set<std::size_t> live;
    std::size_t bytes = 0, peak = 1;
    for (const Step& step : steps) {
        for (const Binding& each : step.bindings)
            bytes += live.insert(each.memory).second ? scratch.memories[each.memory].room() : 0;
        peak = std::max(peak, bytes);
        for (const std::size_t memory : step.spent) bytes -= scratch.memories[memory].room();
    }
    return peak;
}

/// Shortens the batch until its memories fit, and gives the act their sizes. While a step runs, a memory can
/// have two more versions.
void fit(Act& act, const Scratch& scratch, const Work& work) {
    constexpr std::size_t most_bytes = 64 << 20;
    std::size_t most = most_bytes / peak_bytes(act.steps, scratch);
    std::size_t across = 1;
    for (std::size_t axis = 0; axis < act.batch.axis; ++axis) {
        most /= work.global[axis] / work.local[axis];
        across *= work.global[axis] / work.local[axis];
    }
    if (most == 0) throw Declined{"one row of its groups has too much local memory"};
    act.batch.end = std::min(act.batch.end, act.batch.first + most);
    const std::size_t groups = across * (act.batch.end - act.batch.first);
    act.numbers[scratch.first_group] = static_cast<std::uint32_t>(act.batch.first);
    act.numbers[scratch.groups] = static_cast<std::uint32_t>(groups);
    for (const Scratch::Memory& memory : scratch.memories) act.bytes.push_back(memory.room() * groups);
}

/// How many different launches of parts the act has. The inverted plan works each out, and remembers few.
std::size_t count_launches(const Act& act) {
    constexpr std::size_t most_of_a_part = 64;
    std::map<const Part*, std::set<std::vector<std::uint32_t>>> seen;
    std::size_t launches = 0;
    for (const Step& step : act.steps) {
        std::vector<std::uint32_t> arguments;
        for (const std::size_t place : step.numbers) arguments.push_back(act.numbers[place]);
        auto& own = seen[step.part.get()];
        launches += own.insert(std::move(arguments)).second ? 1U : 0U;
        if (own.size() > most_of_a_part) throw Declined{"a loop with a barrier has too many turns"};
    }
    return launches;
}

}  // namespace

bool Script::holds_for(const Work& work) const {
    for (std::size_t at = 0; at < work.arguments.size(); ++at) {
        if (premises.is_consulted[at] && premises.values[at] != work.arguments[at]) return false;
    }
    return true;
}

struct Author::Draft {
    Script script;
    std::size_t work = 0, launches = 0;
};

Author::Author(std::shared_ptr<const Code> code) : code_(std::move(code)), uniformity_(code_->entry) {}

Script Author::write(detail::Device& device, const Work& work) {
    constexpr std::size_t most_parts_kept = 256;
    if (parts_.size() > most_parts_kept) parts_.clear();
    Draft draft{{{work.arguments, std::vector<bool>(work.arguments.size())}, {}, {}, work.items()}};
    std::vector<bool>& is_consulted = draft.script.premises.is_consulted;
    std::fill_n(is_consulted.begin(), compiler::clc::Entry::address_argument(0), true);
    for (std::size_t at = 0; at < work.objects.size(); ++at)
        is_consulted[compiler::clc::Entry::size_argument(at)] = true;
    try {
        for (Batch rest = all_groups(work); rest.first < rest.end;
             rest.first = draft.script.acts.back().batch.end)
            add_act(device, work, rest, draft);
        return std::move(draft.script);
    } catch (const Declined& declined) {
        return {
            {work.arguments, std::vector<bool>(work.arguments.size(), true)}, {}, {declined}, work.items()};
    }
}

/// It tries both orders for the first batch, unless that is small, and keeps to the quicker.
void Author::add_act(detail::Device& device, const Work& work, Batch wanted, Draft& draft) {
    constexpr std::size_t most_launches = 512;
    Script& script = draft.script;
    LaunchNumbers numbers = script.premises;
    const auto course = course_of(code_->entry, uniformity_, numbers, wanted, draft.work);
    compiler::clc::phases::Stretches stretches(course.code);
    const Scratch scratch(code_->entry, stretches, numbers);
    std::copy_n(numbers.is_consulted.begin(), work.arguments.size(), script.premises.is_consulted.begin());

    const auto rehearsed = [&](Order order) {
        Act act{course.batch, order, numbers.values};
        act.steps = steps_of(phases_of(code_->entry, stretches, scratch, order, wanted.axis),
                             scratch.memories.size());
        fit(act, scratch, work);
        if (draft.launches + count_launches(act) > most_launches)
            throw Declined{"it would have too many phases"};
        const Offer offer = Stage(device, work).rehearse(act);
        return std::pair(std::move(act), offer);
    };
    auto [act, offer] = rehearsed(script.acts.empty() ? Order::by_group : script.acts[0].order);
    const double dispatches =
        static_cast<double>(act.steps.size()) * rates_of(device, device.engine()).dispatch;
    const bool is_good_enough = !offer.declined && offer.run < 2 * dispatches;
    if (script.acts.empty() && act.numbers[scratch.groups] > 1 && !is_good_enough) {
        auto [other, its_offer] = rehearsed(Order::by_cell);
        if (!its_offer.declined && (offer.declined || its_offer.run < offer.run)) {
            act = std::move(other);
            offer = its_offer;
        }
    }
    if (offer.declined) throw Declined(*offer.declined);
    draft.launches += count_launches(act);
    script.offer.run += offer.run;
    script.offer.setup = std::max(script.offer.setup, offer.setup);
    script.acts.push_back(std::move(act));
}

std::vector<Step> Author::steps_of(std::vector<compiler::clc::phases::Phase> phases, std::size_t memories) {
    std::vector<Step> steps;
    for (compiler::clc::phases::Phase& phase : phases) {
        std::vector<std::uint64_t> key = compiler::clc::inverted::ElementCode{phase.entry.code}.key();
        key.insert(key.end(), {phase.bindings.size(), phase.numbers.size()});
        std::shared_ptr<Part>& part = parts_[std::move(key)];
        if (!part) {
            part = std::make_shared<Part>(std::make_shared<const Code>(
                Code{code_->unit, code_->kernel, code_->library, std::move(phase.entry)}));
        }
        steps.push_back({part, std::move(phase.bindings), std::move(phase.numbers)});
    }
    std::vector<bool> is_needed(memories);
    std::for_each(steps.rbegin(), steps.rend(), [&](Step& step) {
        for (const Binding& each : step.bindings) {
            if (!is_needed[each.memory]) step.spent.push_back(each.memory);
            is_needed[each.memory] = true;
        }
    });
    return steps;
}

}  // namespace fragpu::clc::phases
