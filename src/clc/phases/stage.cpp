#include "clc/phases/stage.hpp"

#include <algorithm>
#include <cstdint>

#include "clc/addresses.hpp"
#include "clc/rates.hpp"
#include "support/rounding.hpp"

namespace fragpu::clc::phases {
namespace {

using compiler::clc::Entry;
using compiler::clc::Query;

/// Throws the error again, unless another plan may do better, or would word it for the user.
Declined excuse_for(const Error& error) {
    switch (error.code()) {
        case Errc::limit_exceeded:
        case Errc::out_of_memory: return {"the device has no room for it"};
        case Errc::compile_failed: return {"the driver refused its shader"};
        case Errc::check_failed: return {"a work-item failed"};
        default: throw error;
    }
}

/// The accesses that the act's order costs a step whose elements make so many runs of its items. In the order
/// of cells, global memory is read or written far apart. In that of groups, if few items store, the elements
/// of a texel go different ways, and each finds its owner alone.
double accesses_for_order(const Act& act, const Step& step, double runs, double items) {
    std::size_t largest = 0;
    bool has_global = false;
    for (const Binding& each : step.bindings) {
        largest = std::max(largest, act.bytes[each.memory]);
        has_global = has_global || act.bytes[each.memory] == 0;
    }
    if (act.order == compiler::clc::phases::Order::by_cell) return has_global ? 2 * runs : 0;
    return has_global || 2 * runs > items ? 0 : static_cast<double>(largest) / 2;
}

/// The general plan copies the user's arrays that a step writes, since the journal holds them.
double words_of_arrays(const Act& act, const Step& step, const Work& launch) {
    std::size_t bytes = 0;
    for (std::size_t at = 0; at < step.bindings.size(); ++at) {
        const detail::ArrayState* array = launch.objects[at].array;
        if (array != nullptr && act.bytes[step.bindings[at].memory] == 0) bytes += array->data.bytes();
    }
    return static_cast<double>(bytes) / 4;
}

}  // namespace

Stage::Stage(detail::Device& device, const Work& work)
    : device_(device),
      work_(work),
      journal_(device),
      launch_{.local = work.local,
              .is_cancelled = work.is_cancelled,
              .should_stop = work.should_stop,
              .journal = &journal_} {
    for (const Bytes& object : work.objects) {
        if (object.array != nullptr) owner_ = object.array->device;
    }
}

Offer Stage::rehearse(Act& act) try {
    const Rates& rates = rates_of(device_, device_.engine());
    Offer all;
    std::map<const Part*, double> setups;
    std::size_t general_steps = 0;
    begin(act);
    for (Step& step : act.steps) {
        Part& part = *step.part;
        bind(act, step);
        launch_.effort = step.effort = effort_of(part.code->entry, launch_.arguments);
        Offer own = part.inverted.offer(device_, launch_);
        if (own.declined) {
            if (++general_steps > act.steps.size() / 2) return own;
            own = part.general.offer(device_, launch_);
            own.run += words_of_arrays(act, step, launch_) * rates.access / 2;
        } else {
            own.run += accesses_for_order(act, step, part.inverted.runs(), launch_.items()) * rates.access;
        }
        all.run += own.run;
        setups[&part] = std::max(setups[&part], own.setup);
        release(step);
    }
    for (const auto& [part, setup] : setups) all.setup += setup;
    return all;
} catch (const Error& error) {
    return {excuse_for(error)};
}

std::optional<Declined> Stage::perform(const Act& act) try {
    begin(act);
    for (const Step& step : act.steps) {
        refuse_if_cancelled(*step.part->code, work_);
        bind(act, step);
        Part& part = *step.part;
        if (part.inverted.offer(device_, launch_).declined || part.inverted.run(device_, launch_)) {
            add_addresses(launch_, *part.code);
            part.general.run(device_, launch_);
        }
        release(step);
    }
    return std::nullopt;
} catch (const Error& error) {
    journal_.take_back();
    return excuse_for(error);
}

void Stage::begin(const Act& act) {
    const auto [axis, first, end] = act.batch;
    launch_.global = work_.global;
    launch_.offset = work_.offset;
    launch_.global[axis] = (end - first) * work_.local[axis];
    launch_.offset[axis] += first * work_.local[axis];
    launch_.arguments = work_.arguments;
    const auto answer = [this, &act](Query what, std::size_t value) {
        launch_.arguments[Entry::argument_of(what, act.batch.axis)] = static_cast<std::uint32_t>(value);
    };
    answer(Query::global_size, launch_.global[axis]);
    answer(Query::groups, end - first);
    answer(Query::global_offset, launch_.offset[axis]);
}

/// A phase's code has the user's addresses among its numbers. Only the general plan needs its own.
void Stage::bind(const Act& act, const Step& step) {
    launch_.effort = step.effort;
    launch_.objects.clear();
    journal_.hold_arrays_of(work_);
    for (const Binding& binding : step.bindings) {
        Bytes& bytes = launch_.objects.emplace_back(bytes_of(act, binding.memory));
        if (binding.is_snapshot && bytes.array != nullptr) bytes.array = &journal_.snapshot_of(*bytes.array);
    }
    launch_.arguments.resize(Entry::address_argument(0));
    launch_.arguments.resize(Entry::address_argument(step.bindings.size()));
    for (const std::size_t place : step.numbers)
        launch_.arguments.push_back(place < work_.arguments.size() ? work_.arguments[place]
                                                                   : act.numbers[place]);
}

void Stage::release(const Step& step) {
    for (const std::size_t memory : step.spent) scratch_.erase(memory);
}

Bytes Stage::bytes_of(const Act& act, std::size_t memory) {
    const std::size_t count = act.bytes[memory];
    if (count == 0) return work_.objects[memory];
    auto found = scratch_.find(memory);
    if (found == scratch_.end()) {
        const detail::ArrayData data = allocate(device_, ElementType::uint32, divide_up(count, 4));
        found = scratch_.try_emplace(memory, owner_, data).first;
    }
    return {&found->second, 0, count};
}

}  // namespace fragpu::clc::phases
