#include "clc/inverted/sweeper.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "clc/inverted/column.hpp"
#include "clc/journal.hpp"
#include "compiler/clc/inverted/sites.hpp"
#include "core/copy.hpp"
#include "core/report.hpp"
#include "core/run.hpp"

namespace fragpu::clc::inverted {
namespace {

using detail::ArrayData;

/// The same texture as elements of another type with its format. The last may reach into the padding.
ArrayData seen_as(ElementType type, const ArrayData& data) {
    return {type, divide_up(data.bytes(), detail::size_in_bytes(type)), data.texture};
}

Error describe(const Code& code, const Recipe& recipe, std::size_t pass, std::uint32_t site,
               std::size_t element) {
    const Inversion& inversion = *recipe.inversion;
    const auto [touch, item, offset] = compiler::clc::inverted::finding_of(
        inversion, inversion.sweeps[pass], recipe.passes[pass].code->plan().faults, site, element);
    const compiler::ir::Instruction& instruction = *touch.instruction;
    if (!touch.is_load())
        return fault_of_item(code, instruction.offset, item,
                             code.entry.faults[compiler::fault_of(instruction).parameter]);
    const auto size = static_cast<std::size_t>(inversion.setting.buffers[touch.object()].size);
    return fault_of_item(code, instruction.offset, item,
                         bad_access(code.entry.objects[touch.object()], size, "reads", offset,
                                    static_cast<std::size_t>(touch.bytes())));
}

/// The passes write new textures, which take the arrays' places once all are queued.
class Sweeper {
public:
    Sweeper(detail::Device& device, const std::shared_ptr<const Code>& code, const Serving& serving,
            const Work& work)
        : device_(device),
          code_(code),
          recipe_(serving.recipe),
          work_(work),
          arrays_(serving.arrays),
          reading_(serving.reading),
          is_frugal_(serving.is_frugal),
          windows_(arrays_.size()) {}

    std::optional<Declined> run() {
        for (const Recipe::Pass& pass : recipe_->passes) {
            const auto arrays =
                static_cast<std::size_t>(std::ranges::count_if(pass.inputs, &Input::is_array));
            if (arrays > device_.driver().capabilities.info.max_arrays)
                return Declined{"it reads more arrays than the driver has texture units"};
            if (max_results(device_, pass.code->plan(), method_for(device_, pass.code->plan())) == 0)
                return Declined{"the driver cannot report faults beside a result"};
        }
        const std::optional<Declined> refused = run_passes();
        share_verdicts();
        const std::optional<Declined> stopped = refused || must_wait() ? wait() : std::nullopt;
        if (refused || stopped) return refused ? refused : stopped;
        for (auto& [pass, quiet] : new_cases_) recipe_->passes[pass].precedents.add(std::move(quiet));
        for (std::size_t at = 0; at < arrays_.size(); ++at) put_in_place(at);
        return std::nullopt;
    }

private:
    detail::Bound bound(const Input& input) const {
        if (!input.is_array()) {
            const auto number = input.kind == Input::Kind::number
                                    ? input.number + input.drift.at(reading_)
                                    : std::int64_t{work_.arguments[input.place]};
            const double value = static_cast<std::int32_t>(number);
            return {{value, value}, input.is_restless() ? 2U : 1U, {}};
        }
        const ArrayData& data = input.kind == Input::Kind::array ? arrays_[input.place]->data
                                : input.kind == Input::Kind::window
                                    ? windows_[input.place]
                                    : versions_.at({input.place, static_cast<std::size_t>(input.number)});
        detail::Failures::refuse_if_failed(data.texture->verdicts);
        return {.array = seen_as(input.element, data)};
    }

    /// It has no outputs yet.
    detail::Run run_of(const Recipe::Pass& pass) const {
        detail::Run run{pass.code, {}, {}};
        run.arguments.reserve(pass.inputs.size());
        for (const Input& input : pass.inputs) run.arguments.push_back(bound(input));
        return run;
    }

    /// Once the passes are queued, whether only the device can tell if this plan will do.
    bool must_wait() const { return !new_cases_.empty() || may_be_cut(); }

    /// Whether the driver may cut loops short for good. A pass with an alarm gets one attempt. In the second
    /// of any other, each element has the driver's whole budget, of which the compiler takes a few turns.
    bool may_be_cut() const {
        const auto budget = static_cast<std::int64_t>(device_.driver().capabilities.loop_budget);
        return std::ranges::any_of(recipe_->passes, [&](const Recipe::Pass& pass) {
            return (pass.reporting == Reporting::alarm || pass.most_turns > budget / 2) &&
                   method_for(device_, pass.code->plan()).canary;
        });
    }

    bool is_whole(std::size_t array) const { return recipe_->inversion->is_whole(array); }

    /// The general plan has one small shader, and needs little memory.
    std::optional<Declined> run_passes() {
        try {
            for (std::size_t at = 0; at < recipe_->passes.size(); ++at) run_pass(at);
            return std::nullopt;
        } catch (const Error& error) {
            if (error.code() == Errc::compile_failed)
                return recipe_->declined = Declined{"the driver refused its shader"};
            if (error.code() != Errc::limit_exceeded && error.code() != Errc::out_of_memory) throw;
            return Declined{"the device has no room for it"};
        }
    }

    /// Throws a fault that has a site. Nobody need hear of an alarm or a cut, as another plan then runs the
    /// work.
    std::optional<Declined> wait() {
        device_.loop_watch().settle();
        try {
            for (const ArrayData& window : windows_) {
                if (window.texture) device_.failures().refuse_unless_sound(window.texture->verdicts);
            }
            return std::nullopt;
        } catch (const Error& error) {
            if (error.code() != Errc::limit_exceeded) throw;
            return Declined{"a work-item failed, or ran too long for one draw"};
        }
    }

    void run_pass(std::size_t at) {
        const Recipe::Pass& pass = recipe_->passes[at];
        const compiler::clc::inverted::Sweep& sweep = recipe_->inversion->sweeps[at];
        detail::Run run = run_of(pass);
        const bool has_alarm = pass.reporting == Reporting::alarm;
        const bool is_final = recipe_->passes.size() == 1 && !has_alarm && !may_be_cut();
        for (std::size_t result = 0; result < pass.results.size(); ++result) {
            const std::size_t array = sweep.clusters[result]->array;
            const ArrayData& own = arrays_[array]->data;
            const bool can_reuse = is_final && is_whole(array) && !own.is_shared();
            const ElementType type = pass.results[result];
            run.outputs.push_back(can_reuse ? ArrayData{type, pass.shape, own.texture}
                                            : allocate(device_, type, pass.shape));
        }

        std::vector<detail::Dispatch> dispatches =
            recipe_->interior && !is_frugal_ && device_.engine() == Engine::fragment
                ? interior_and_ends(*recipe_->interior, run)
                : dispatches_of(run, is_frugal_);
        for (detail::Dispatch& dispatch : dispatches) {
            word_errors(dispatch, at);
            if (has_alarm && !dispatch.describe_cut) follow_precedent(dispatch, run, at);
        }
        device_.submit(dispatches);
        for (std::size_t result = 0; result < run.outputs.size(); ++result) {
            const compiler::clc::inverted::Cluster& cluster = *sweep.clusters[result];
            if (windows_[cluster.array].texture)
                inherit(verdicts_, windows_[cluster.array].texture->verdicts);
            windows_[cluster.array] = run.outputs[result];
            if (!cluster.later_loads.empty()) versions_[{cluster.array, at}] = run.outputs[result];
        }
    }

    /// The interior's code runs for every texel, and then the pass's own for those that it got wrong.
    std::vector<detail::Dispatch> interior_and_ends(const Recipe::Pass& interior,
                                                    const detail::Run& run) const {
        detail::Run unguarded = run_of(interior);
        for (const ArrayData& output : run.outputs)
            unguarded.outputs.push_back({output.type, interior.shape, output.texture});
        std::vector<detail::Dispatch> dispatches = dispatches_of(unguarded, false);

        compiler::Method without_tiles = method_for(device_, run.code->plan());
        without_tiles.is_frugal = true;
        const compiler::ir::Range right = recipe_->inversion->interior().value_or(compiler::ir::Range());
        for (detail::Dispatch& guarded : passes_of(device_, device_.shaders(), run, without_tiles)) {
            const auto add_run = [&](std::size_t first, std::size_t end) {
                guarded.range = detail::RunOfTexels{Engine::fragment, first, end - first};
                if (first < end) dispatches.push_back(guarded);
            };
            const ArrayData& target = guarded.targets[0];
            add_run(0, texels_for(target.type, static_cast<std::size_t>(right.least)));
            add_run(static_cast<std::size_t>((right.most + 1) / lanes_of(target.type)), target.texels());
        }
        return dispatches;
    }

    /// Without tiles, if there is no memory for them.
    std::vector<detail::Dispatch> dispatches_of(const detail::Run& run, bool is_frugal) const {
        using Tuning = compiler::Method::Tuning;
        compiler::Method method = method_for(device_, run.code->plan());
        method.is_frugal = is_frugal && method.tuning != Tuning::eager;
        if (!is_frugal && method.tuning == Tuning::on) method.tuning = Tuning::thorough;
        try {
            return passes_of(device_, device_.shaders(), run, method);
        } catch (const Error& error) {
            if (error.code() != Errc::out_of_memory) throw;
        }
        method.is_frugal = true;
        return passes_of(device_, device_.shaders(), run, method);
    }

    void word_errors(detail::Dispatch& dispatch, std::size_t pass) const {
        if (dispatch.describe_fault && recipe_->passes[pass].reporting == Reporting::alarm) {
            dispatch.describe_fault = [](std::uint32_t /*site*/, std::size_t /*element*/) {
                return Error(Errc::limit_exceeded, "an OpenCL kernel needs the general plan");
            };
            // Sixteen draws of what may never end would be slower than that plan, and could not be cancelled.
            dispatch.prepare_second_attempt = nullptr;
        } else if (dispatch.describe_fault) {
            dispatch.describe_fault = [code = code_, recipe = recipe_, pass](std::uint32_t site,
                                                                             std::size_t element) {
                return describe(*code, *recipe, pass, site, element);
            };
        }
        if (dispatch.describe_cut) {
            dispatch.describe_cut = [](std::uint32_t /*site*/) {
                return Error(Errc::limit_exceeded, "the driver cut the loops of an OpenCL kernel short");
            };
        }
    }

    /// Nobody looks at an alarm that is known to stay quiet. The host waits for any other.
    void follow_precedent(detail::Dispatch& dispatch, const detail::Run& run, std::size_t at) {
        const Recipe::Pass& pass = recipe_->passes[at];
        Precedents::Case own = Precedents::case_of(dispatch, run, pass.behind_alarm);
        if (pass.precedents.contains(own)) return disregard_faults(device_, dispatch);
        new_cases_.emplace_back(at, std::move(own));
    }

    /// All that a launch writes fails with any of its passes.
    void share_verdicts() {
        if (recipe_->passes.size() < 2) return;
        device_.loop_watch().settle();
        for (const ArrayData& window : windows_) {
            if (window.texture) inherit(verdicts_, window.texture->verdicts);
        }
        for (const ArrayData& window : windows_) {
            if (window.texture) inherit(window.texture->verdicts, verdicts_);
        }
    }

    void put_in_place(std::size_t at) {
        if (!windows_[at].texture) return;
        ArrayData& data = arrays_[at]->data;
        if (is_whole(at)) {
            data.texture = std::move(windows_[at].texture);
            return;
        }
        device_.loop_watch().settle();
        const compiler::clc::inverted::Window& window = recipe_->inversion->windows[at];
        const auto first = static_cast<std::size_t>(window.first.at(reading_));
        if (window.is_column()) {
            if (data.is_shared()) data = copy_of(device_, data);
            return copy_to_column(device_, windows_[at], data, first, static_cast<std::size_t>(window.pitch));
        }
        if (first >= data.bytes()) return;
        ArrayData& part = windows_[at];
        part.shape =
            divide_up(std::min(part.bytes(), data.bytes() - first), detail::size_in_bytes(part.type));
        const std::size_t texel = first / texel_bytes(data.texture->layout().format);
        if (work_.journal != nullptr) work_.journal->make_way_for(part, *arrays_[at], texel);
        if (data.is_shared()) data = copy_of(device_, data);
        copy_to_run(device_, part, data, texel);
    }

    detail::Device& device_;
    const std::shared_ptr<const Code>& code_;
    const std::shared_ptr<Recipe>& recipe_;
    const Work& work_;
    std::span<detail::ArrayState* const> arrays_;
    std::span<const std::int64_t> reading_;
    bool is_frugal_;
    std::vector<ArrayData> windows_;  // For each array, once a pass has written it.
    std::map<std::pair<std::size_t, std::size_t>, ArrayData>
        versions_;       // By array and pass, for later loads.
    Verdicts verdicts_;  // On the passes whose windows have been replaced, and in the end on all.
    std::vector<std::pair<std::size_t, Precedents::Case>> new_cases_;  // With their passes.
};

}  // namespace

std::optional<Declined> sweep(detail::Device& device, const std::shared_ptr<const Code>& code,
                              const Serving& serving, const Work& work) {
    return Sweeper(device, code, serving, work).run();
}

}  // namespace fragpu::clc::inverted
