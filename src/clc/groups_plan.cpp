#include "clc/groups_plan.hpp"

#include <utility>

#include "clc/groups/folder.hpp"
#include "clc/inverted_plan.hpp"
#include "clc/journal.hpp"
#include "clc/rates.hpp"
#include "compiler/clc/groups/serial.hpp"
#include "core/device.hpp"
#include "support/remembered.hpp"

namespace fragpu::clc {

using compiler::clc::groups::GroupShape;

/// The kernel for groups of one shape.
struct GroupsPlan::Derived {
    GroupShape shape;
    std::optional<Declined> declined{};
    std::optional<InvertedPlan> plan{};
    compiler::clc::Entry with_local_memory{};
    std::size_t private_bytes = 0;
    Work work{};  ///< Of its last offer, with an item for each group.

    /// Why a run with that work's arguments gave up. Most likely its loops are too long, and would be again.
    std::optional<Declined> setback{};
};

GroupsPlan::GroupsPlan(std::shared_ptr<const Code> code) : code_(std::move(code)) {}

GroupsPlan::~GroupsPlan() = default;

void GroupsPlan::study() {
    try {
        compiler::clc::groups::require_serialisable(code_->entry);
        for (const auto& tally : compiler::clc::groups::tallies_of(code_->entry))
            folders_.push_back(std::make_unique<groups::Folder>(*code_, tally));
    } catch (const Declined& declined) {
        refusal_ = declined;
    }
}

GroupsPlan::Derived& GroupsPlan::derived_for(const Work& work) {
    constexpr std::size_t most_shapes = 8;
    GroupShape shape{work.local};
    for (std::size_t at = 0; at < work.objects.size(); ++at) {
        const bool is_local = code_->entry.objects[at].space == compiler::clc::Space::local;
        shape.own_bytes.push_back(is_local ? work.objects[at].count : 0);
    }
    for (const auto& folder : folders_) shape.own_bytes[folder->object()] = folder->bytes_in(work);
    const auto make = [&] {
        auto made = std::make_unique<Derived>();
        made->shape = shape;
        try {
            auto [entry, with_local_memory] = serialised(code_->entry, shape);
            made->with_local_memory = std::move(with_local_memory);
            made->private_bytes = entry.private_bytes;
            Code code{code_->unit, code_->kernel, code_->library, std::move(entry)};
            made->plan.emplace(std::make_shared<const Code>(std::move(code)), true);
        } catch (const Declined& declined) {
            made->declined = declined;
        }
        return made;
    };
    const auto has_shape = [&](const auto& each) { return each->shape == shape; };
    return *remembered(derived_, has_shape, make, most_shapes);
}

Offer GroupsPlan::offer(detail::Device& device, const Work& work) {
    constexpr std::size_t most_tallied_bytes = 1024;
    if (!std::exchange(is_studied_, true)) study();
    if (refusal_) return {refusal_};
    for (const auto& folder : folders_) {
        const std::size_t bytes = folder->bytes_in(work);
        if (bytes == 0) return {Declined{"an access is to an empty buffer"}};
        if (bytes > most_tallied_bytes) return {Declined{"its atomics may reach too much global memory"}};
    }
    Derived& derived = derived_for(work);
    if (derived.declined) return {derived.declined};

    Work& own = derived.work;
    if (own.arguments != work.arguments) {
        own.arguments = work.arguments;
        own.effort = effort_of(derived.with_local_memory, work.arguments);
        own.effort.local_accesses /= 2;
        derived.setback.reset();
    }
    if (derived.setback) return {derived.setback};
    own.objects = work.objects;
    own.is_cancelled = work.is_cancelled;
    own.local = {1, 1, 1};
    for (std::size_t axis = 0; axis < own.global.size(); ++axis)
        own.global[axis] = work.global[axis] / work.local[axis];
    Offer total;
    for (const auto& folder : folders_) {
        const Offer folding = folder->offer(device, work, own);
        if (folding.declined) return folding;
        total = {.run = total.run + folding.run, .setup = total.setup + folding.setup};
    }
    const Offer inverted = derived.plan->offer(device, own);
    if (inverted.declined) return inverted;

    const Rates& rates = rates_of(device, device.engine());
    const double shaders = 2 + rates.shaders_a_private_byte * static_cast<double>(derived.private_bytes);
    return {.run = total.run + rates.private_slowness * rates.time_of(derived.plan->runs(), own.effort) +
                   rates.wait,
            .setup = total.setup + shaders * inverted.setup};
}

std::optional<Declined> GroupsPlan::run(detail::Device& device, const Work& work) {
    Derived& derived = *derived_.front();
    Journal journal(device);
    if (!folders_.empty()) journal.hold_arrays_of(work);
    derived.work.journal = &journal;
    derived.setback = derived.plan->run(device, derived.work);
    for (const auto& folder : folders_) {
        if (!derived.setback) derived.setback = folder->run(device, journal);
    }
    if (derived.setback) journal.take_back();
    return derived.setback;
}

}  // namespace fragpu::clc
