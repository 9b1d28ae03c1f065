#include "clc/inverted/sweeper.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "compiler/clc/inverted/sites.hpp"
#include "core/copy.hpp"
#include "core/copy_rows.hpp"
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

/// Whether the last attempt at a pass was cut too. Nobody need hear of that, as another plan then runs it.
bool take_cut(const Verdicts& verdicts) {
    const auto cut = std::ranges::find_if(verdicts, [](const auto& each) {
        return each->failure && each->failure->code() == Errc::limit_exceeded;
    });
    if (cut != verdicts.end()) (*cut)->was_thrown = true;
    return cut != verdicts.end();
}

/// The passes write new textures, which take the arrays' places once all are queued.
class Sweeper {
public:
    Sweeper(detail::Device& device, const std::shared_ptr<const Code>& code,
            const std::shared_ptr<const Recipe>& recipe, const Work& work,
            std::span<detail::ArrayState* const> arrays)
        : device_(device),
          code_(code),
          recipe_(recipe),
          work_(work),
          arrays_(arrays),
          windows_(arrays.size()) {}

    std::optional<Declined> run() {
        for (const Recipe::Pass& pass : recipe_->passes) {
            const auto arrays =
                static_cast<std::size_t>(std::ranges::count_if(pass.inputs, &Input::is_array));
            if (arrays > device_.driver().capabilities.info.max_arrays)
                return Declined{"it reads more arrays than the driver has texture units"};
            if (max_results(device_, pass.code->plan(), method_for(device_, pass.code->plan())) == 0)
                return Declined{"the driver cannot report faults beside a result"};
        }
        for (std::size_t at = 0; at < recipe_->passes.size(); ++at) {
            if (!run_pass(at)) return Declined{"the driver cut its loops short"};
        }
        share_verdicts();
        for (std::size_t at = 0; at < arrays_.size(); ++at) put_in_place(at);
        return std::nullopt;
    }

private:
    detail::Bound bound(const Input& input) const {
        if (!input.is_array()) {
            const auto number = input.kind == Input::Kind::number
                                    ? input.number
                                    : static_cast<std::int32_t>(work_.arguments[input.place]);
            return {{static_cast<double>(number)}, 1, {}};
        }
        const ArrayData& data =
            input.kind == Input::Kind::array ? arrays_[input.place]->data : windows_[input.place];
        detail::Failures::refuse_if_failed(data.texture->verdicts);
        return {.array = seen_as(input.element, data)};
    }

    /// In its second attempt each element has the driver's whole budget. The compiler adds a few turns of its
    /// own.
    bool may_be_cut(const Recipe::Pass& pass, const compiler::Method& method) const {
        const auto budget = static_cast<std::int64_t>(device_.driver().capabilities.loop_budget);
        return method.canary && pass.most_turns.value_or(budget) > budget / 2;
    }

    bool is_whole(std::size_t array) const {
        return recipe_->inversion->windows[array].size == recipe_->setting.arrays[array].size;
    }

    /// Returns false if its loops were cut.
    bool run_pass(std::size_t at) {
        const Recipe::Pass& pass = recipe_->passes[at];
        const compiler::clc::inverted::Sweep& sweep = recipe_->inversion->sweeps[at];
        const bool must_wait = may_be_cut(pass, method_for(device_, pass.code->plan()));
        detail::Run run{pass.code, {}, {}};
        run.arguments.reserve(pass.inputs.size());
        for (const Input& input : pass.inputs) run.arguments.push_back(bound(input));
        for (std::size_t result = 0; result < pass.results.size(); ++result) {
            const std::size_t array = sweep.clusters[result]->array;
            const ArrayData& own = arrays_[array]->data;
            const bool can_reuse =
                recipe_->passes.size() == 1 && !must_wait && is_whole(array) && !own.is_shared();
            const ElementType type = pass.results[result];
            run.outputs.push_back(can_reuse ? ArrayData{type, pass.shape, own.texture}
                                            : allocate(device_, type, pass.shape));
        }

        std::vector<detail::Dispatch> dispatches = dispatches_of(run);
        for (detail::Dispatch& dispatch : dispatches) word_errors(dispatch, at);
        device_.submit(dispatches);
        for (std::size_t result = 0; result < run.outputs.size(); ++result)
            windows_[sweep.clusters[result]->array] = run.outputs[result];
        if (!must_wait) return true;
        device_.loop_watch().settle();
        return !take_cut(run.outputs[0].texture->verdicts);
    }

    /// Without tiles, if there is no memory for them.
    std::vector<detail::Dispatch> dispatches_of(const detail::Run& run) const {
        compiler::Method method = method_for(device_, run.code->plan());
        try {
            return passes_of(device_, device_.shaders(), run, method);
        } catch (const Error& error) {
            if (error.code() != Errc::out_of_memory) throw;
        }
        method.is_frugal = true;
        return passes_of(device_, device_.shaders(), run, method);
    }

    void word_errors(detail::Dispatch& dispatch, std::size_t pass) const {
        if (dispatch.describe_fault) {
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

    /// All that a launch writes fails with any of its passes.
    void share_verdicts() {
        if (recipe_->passes.size() < 2) return;
        device_.loop_watch().settle();
        Verdicts all;
        for (const ArrayData& window : windows_) {
            if (window.texture) inherit(all, window.texture->verdicts);
        }
        for (const ArrayData& window : windows_) {
            if (window.texture) inherit(window.texture->verdicts, all);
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
        if (data.is_shared()) data = copy_of(device_, data);
        const auto first =
            static_cast<std::size_t>(recipe_->inversion->windows[at].first / recipe_->setting.arrays[at].row);
        copy_to_rows(device_, windows_[at], data, first);
    }

    detail::Device& device_;
    const std::shared_ptr<const Code>& code_;
    const std::shared_ptr<const Recipe>& recipe_;
    const Work& work_;
    std::span<detail::ArrayState* const> arrays_;
    std::vector<ArrayData> windows_;  // For each array, once a pass has written it.
};

}  // namespace

std::optional<Declined> sweep(detail::Device& device, const std::shared_ptr<const Code>& code,
                              const std::shared_ptr<const Recipe>& recipe, const Work& work,
                              std::span<detail::ArrayState* const> arrays) {
    return Sweeper(device, code, recipe, work, arrays).run();
}

}  // namespace fragpu::clc::inverted
