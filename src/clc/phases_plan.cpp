#include "clc/phases_plan.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <utility>

#include "clc/phases/stage.hpp"
#include "clc/rates.hpp"
#include "core/device.hpp"
#include "support/remembered.hpp"

namespace fragpu::clc {
namespace {

std::optional<Declined> why_it_has_no_phases(const compiler::clc::Entry& entry) {
    using compiler::ir::Op;
    std::optional<Declined> found;
    walk(entry.code.body, [&](const compiler::ir::Instruction& each) {
        if (!found && each.op == Op::print) found = {"it prints", each.offset};
    });
    const bool has_local_memory = std::ranges::any_of(entry.objects, [](const compiler::clc::Object& each) {
        return each.space == compiler::clc::Space::local;
    });
    if (found || has_local_memory || contains(entry.code.body, Op::barrier)) return found;
    return Declined{"it has no barrier or local memory"};
}

}  // namespace

PhasesPlan::PhasesPlan(std::shared_ptr<const Code> code)
    : code_(std::move(code)), never_(why_it_has_no_phases(code_->entry)) {}

/// Writing a script takes about as long as a small launch on the general plan. So if a kernel's launches keep
/// needing new ones, most offers go by the last.
Offer PhasesPlan::offer(detail::Device& device, const Work& work) {
    constexpr std::size_t few_misses = 8;
    constexpr double writing_a_step = 600;
    if (never_) return {never_};
    if (std::ranges::all_of(work.objects, [](const Bytes& each) { return each.array == nullptr; }))
        return {Declined{"it has no buffer"}};
    const auto holds = [&](const phases::Script& each) { return each.holds_for(work); };
    if (std::ranges::none_of(scripts_, holds) && ++misses_ > few_misses && !scripts_.empty() &&
        !std::has_single_bit(misses_)) {
        const phases::Script& last = scripts_.front();
        Offer guess = last.offer;
        for (const phases::Act& act : last.acts)
            guess.run += writing_a_step * static_cast<double>(act.steps.size());
        if (work.items() <= 2 * last.items && last.items <= 2 * work.items()) return guess;
    }
    return script_for(device, work).offer;
}

std::optional<Declined> PhasesPlan::run(detail::Device& device, const Work& work) {
    phases::Script& script = script_for(device, work);
    if (script.offer.declined) return script.offer.declined;
    phases::Stage stage(device, work);
    for (const phases::Act& act : script.acts) {
        if (const std::optional<Declined> declined = stage.perform(act)) return declined;
    }
    script.offer.setup = 0;
    if (std::exchange(script.has_run, true)) misses_ = 0;
    return std::nullopt;
}

phases::Script& PhasesPlan::script_for(detail::Device& device, const Work& work) {
    constexpr std::size_t most_scripts = 16;
    const auto write = [&] {
        phases::Script script = (author_ ? *author_ : author_.emplace(code_)).write(device, work);
        script.offer.run *= rates_of(device, device.engine()).local_slowness;
        return script;
    };
    remembered(
        scripts_, [&](const phases::Script& each) { return each.holds_for(work); }, write, most_scripts);
    return scripts_.front();
}

}  // namespace fragpu::clc
