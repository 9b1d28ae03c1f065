#include "clc/direct_plan.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "clc/direct/fault.hpp"
#include "clc/direct/fitting.hpp"
#include "clc/direct/guess.hpp"
#include "clc/direct/shaders.hpp"
#include "clc/direct/surveys.hpp"
#include "clc/direct/trial.hpp"
#include "clc/rates.hpp"
#include "compiler/analysis/cost.hpp"
#include "core/device.hpp"
#include "support/rounding.hpp"

namespace fragpu::clc {

class DirectPlan::Launches {
public:
    Launches(detail::Device& device, const std::shared_ptr<const Code>& code)
        : device_(device),
          limits_(device.driver().storage().limits),
          is_software_(device.driver().capabilities.info.software),
          shared_(std::make_shared<Shared>(Shared{code, direct::Outline(code->entry)})),
          outline_(shared_->outline),
          code_(*code),
          surveys_(code_.entry, outline_, device.driver().capabilities.loop_budget > 0),
          shaders_(code_, outline_) {}

    /// It guesses a launch, whose guards are most likely those that any will need. In case they are not, a
    /// kernel that is quick to compile also gets a shader with all.
    bool prepare() {
        constexpr std::size_t quick_to_compile = 1000;
        if (is_software_ || outline_.declined || !direct::can_guess(code_, outline_)) return false;
        placement_ = direct::guessed_placement(code_.entry, outline_);
        const auto guards_for = [this](const Work& work) {
            fit(work);
            return std::ranges::count(wanted_.guards, true);
        };
        if (fit(direct::least_guarded(direct::guessed_work(code_, outline_), code_.entry, guards_for)))
            return false;
        surveys_.forget_drift();
        const direct::Compiled* const likely = compile(wanted_);
        if (likely == nullptr) return false;
        if (!outline_.needs_groups) rehearse(*likely);
        direct::Variant careful = wanted_;
        careful.guards = needed_guards(Guards(outline_.sites.size(), true), outline_, wanted_.placement);
        if (careful != wanted_ && compiler::cost_of(code_.entry.code.body) <= quick_to_compile &&
            !direct::obstacle_to(careful, outline_, limits_))
            compile(careful);
        return true;
    }

    Offer offer(const Work& work) {
        if (outline_.declined) return {outline_.declined};
        if (refusal_) return {refusal_};
        if (work.arguments == failed_arguments_) return {failure_};
        direct::place(code_.entry, outline_, work, placement_, arrays_);
        if (const std::optional<Declined> obstacle = fit(work)) return {obstacle};
        const Rates& rates = rates_of(device_, Engine::compute);
        double for_trial = rates.wait;
        for (const ArrayUse& use : arrays_) {
            if (!Mirror::can_hold(device_, use.array->data.bytes()))
                return {Declined{"a buffer is too large for a compute shader here"}};
            if (use.is_written)
                for_trial += rates.dispatch + rates.access * static_cast<double>(use.array->data.bytes()) / 8;
        }
        time_ = time_of(work, rates);
        const double setup = setup_of(rates);
        choice_ = shaders_.choose(wanted_, work.global, time_, setup);
        return {.run = time_ * choice_.slowness + (is_trial() ? for_trial : 0),
                .setup = choice_.compiled == nullptr ? setup : 0};
    }

    std::optional<Declined> run(const Work& work) {
        const direct::Compiled* compiled = choice_.compiled != nullptr ? choice_.compiled : compile(wanted_);
        if (compiled == nullptr) return refusal_;
        shaders_.note_loss(time_ * (choice_.slowness - 1));
        if (!surveys_.last().needs_fuel && !wanted_.has_canary)
            direct::narrow_writes(surveys_.last().written, work, arrays_);
        detail::GridDispatch dispatch = dispatch_of(*compiled, work);
        if (is_trial()) return try_out(work, std::move(dispatch));
        if (compiled->variant.has_record()) {
            dispatch.describe_fault = [shared = shared_,
                                       arguments = work.arguments](const direct::Record& record) {
                shared->loops_have_ended = false;
                return direct::error_of(*shared->code, shared->outline, arguments, record);
            };
        }
        const std::shared_ptr<Verdict> verdict = submit_on_arrays(device_, arrays_, std::move(dispatch));
        if (verdict && std::ranges::none_of(arrays_, &ArrayUse::is_written))
            device_.failures().refuse_unless_sound({verdict});
        return std::nullopt;
    }

private:
    using Guards = compiler::clc::direct::Guards;
    using Setting = compiler::clc::direct::Setting;

    /// What a verdict needs, which may outlive the plan.
    struct Shared {
        std::shared_ptr<const Code> code;
        direct::Outline outline;
        bool loops_have_ended = false;  // In a trial, and nothing has failed since.
    };

    /// Works out the variant that is just right for the work and `placement_`, or why there is none.
    std::optional<Declined> fit(const Work& work) {
        // What is written may have to go back to a texture, so then it must not be overstated.
        const bool is_exact = std::ranges::any_of(arrays_, [](const ArrayUse& use) {
            return use.is_written && use.array->data.texture->has_memory();
        });
        const bool is_new = surveys_.cover(work.arguments, is_exact);
        if (!is_new && placement_ == wanted_.placement && work.arguments == fitted_arguments_)
            return obstacle_;
        fitted_arguments_.clear();
        wanted_.placement = placement_;
        wanted_.group = outline_.needs_groups ? work.local : direct::shape_for(work.global, limits_);

        // Invocations share a budget as fragments do, but the survey's turns are already those of them all.
        constexpr double spare_share = 4, beyond_any_budget = 1e9;
        const double turns = surveys_.last().needs_fuel
                                 ? beyond_any_budget
                                 : std::min(surveys_.last().turns / spare_share, beyond_any_budget);
        wanted_.has_canary = device_.needs_canary(static_cast<std::size_t>(turns));
        wanted_.guards =
            needed_guards(wanted_.has_canary ? Guards(outline_.sites.size(), true) : surveys_.last().guards,
                          outline_, wanted_.placement);
        has_doubtful_guard_ = false;
        for (std::size_t at = 0; at < outline_.sites.size(); ++at) {
            const auto& site = outline_.sites[at];
            const bool may_part = site.code->op == compiler::ir::Op::branch && site.barrier == nullptr;
            has_doubtful_guard_ |= wanted_.guards[at] && (may_part || site.waits);
        }
        obstacle_ = direct::obstacle_to(wanted_, outline_, limits_);
        fitted_arguments_ = work.arguments;
        return obstacle_;
    }

    bool is_trial() const {
        return wanted_.has_canary || has_doubtful_guard_ ||
               (surveys_.last().needs_fuel && !shared_->loops_have_ended);
    }

    /// The figures are in plain accesses to a texture.
    double time_of(const Work& work, const Rates& rates) const {
        const double for_access = is_software_ ? 3 : 1.5, for_local = is_software_ ? 2.5 : 0.15;
        const double for_atomic = 8, for_barrier = is_software_ ? 1 : 0.2;
        const compiler::clc::Effort& effort = work.effort;
        const double accesses = for_access * effort.accesses + for_local * effort.local_accesses +
                                for_atomic * effort.atomics + for_barrier * effort.barriers;
        return rates.time_of(work.items(), {.operations = effort.operations, .accesses = accesses});
    }

    /// llvmpipe makes a loop of each access, and its time grows with the square of their number.
    double setup_of(const Rates& rates) const {
        const double size = static_cast<double>(outline_.sites.size()) / (is_software_ ? 25 : 200);
        return rates.shader * (1 + (is_software_ ? size * size : size));
    }

    /// Null if the driver refuses it.
    const direct::Compiled* compile(const direct::Variant& variant) {
        try {
            return &shaders_.add(device_, variant);
        } catch (const Error& error) {
            if (error.code() != Errc::compile_failed) throw;
            refusal_ = Declined{"the driver refuses its compute shader"};
            return nullptr;
        }
    }

    /// A driver leaves some of its work to a shader's first dispatch. These have no items. NVIDIA's also gets
    /// the memory for its commands only during the first few hundred, in steps of 0.6 ms.
    void rehearse(const direct::Compiled& compiled) {
        gl::Driver& driver = device_.driver();
        const int count = driver.capabilities.workarounds.has(gl::Workaround::fence_for_finish) ? 300 : 1;
        const std::size_t buffers =
            placement_.memories(outline_).size() + (compiled.variant.has_record() ? 1 : 0);
        const detail::BoundBuffer nothing{device_.pool().storage(sizeof(direct::Record)),
                                          sizeof(direct::Record)};
        detail::GridDispatch dispatch{.shader = compiled.shader};
        dispatch.buffers.assign(buffers, nothing);
        dispatch.uniforms.resize(compiled.shader->values.size());
        for (int done = 0; done < count; ++done) {
            dispatch.uniforms[0][1] = done;  // As between real launches, a uniform changes. Rows stay empty.
            device_.submit_grid(dispatch);
        }
        driver.gl.Flush();
    }

    std::uint32_t word_of(std::size_t number, const Work& work) const {
        if (number < work.arguments.size()) return work.arguments[number];
        const std::size_t setting = number - work.arguments.size();
        if (const auto first = static_cast<std::size_t>(Setting::first_byte); setting >= first)
            return static_cast<std::uint32_t>(work.objects[setting - first].first);
        if (!surveys_.last().needs_fuel) return UINT32_MAX;
        if (!is_trial()) return compiler::clc::direct::most_turns;
        return is_software_ ? 1U << 16U : 1U << 20U;
    }

    detail::GridDispatch dispatch_of(const direct::Compiled& compiled, const Work& work) const {
        constexpr double longest_submission = 50'000, fewest_groups = 2048;
        detail::GridDispatch dispatch{.shader = compiled.shader,
                                      .groups = direct::groups_of(work.global, compiled.variant.group)};
        dispatch.uniforms.resize(1 + divide_up(compiled.words.size(), 4));
        double groups = 1;
        for (std::size_t axis = 0; axis < work.global.size(); ++axis) {
            dispatch.uniforms[0][axis] = static_cast<double>(work.global[axis]);
            groups *= static_cast<double>(dispatch.groups[axis]);
        }
        for (std::size_t at = 0; at < compiled.words.size(); ++at)
            dispatch.uniforms[1 + at / 4][at % 4] = word_of(compiled.words[at], work);
        dispatch.groups_at_once =
            static_cast<std::size_t>(std::clamp(groups * longest_submission / time_, fewest_groups, 1e9));
        return dispatch;
    }

    /// After a fault, the next plan finds it again. Any other failure would only come again with these
    /// arguments.
    std::optional<Declined> try_out(const Work& work, detail::GridDispatch dispatch) {
        const std::optional<direct::Record> record =
            direct::try_on_arrays(device_, arrays_, std::move(dispatch));
        shared_->loops_have_ended = !record && surveys_.last().needs_fuel;
        if (!record) return std::nullopt;
        const compiler::clc::direct::Site* site = direct::failed_site(outline_, *record);
        const compiler::ir::Op op = site != nullptr ? site->code->op : compiler::ir::Op::loop;
        const std::size_t place = site != nullptr ? site->code->offset : 0;
        if (op != compiler::ir::Op::loop && op != compiler::ir::Op::branch)
            return Declined{"a work-item fails", place};
        failed_arguments_ = work.arguments;
        return failure_ = {op == compiler::ir::Op::loop ? "a loop runs too long for one dispatch"
                                                        : "the items of a group part ways near a barrier",
                           place};
    }

    detail::Device& device_;
    const gl::StorageLimits& limits_;
    bool is_software_;
    std::shared_ptr<Shared> shared_;
    const direct::Outline& outline_;
    const Code& code_;
    direct::Surveys surveys_;
    direct::Shaders shaders_;
    std::optional<Declined> refusal_;
    std::vector<std::uint32_t> failed_arguments_;
    Declined failure_;

    // Of the last offer.
    direct::Placement placement_;
    std::vector<ArrayUse> arrays_;
    std::vector<std::uint32_t> fitted_arguments_;
    direct::Variant wanted_;
    bool has_doubtful_guard_ = false;  // It may stop a kernel that another plan would finish.
    std::optional<Declined> obstacle_;
    direct::Shaders::Choice choice_;
    double time_ = 0;
};

DirectPlan::DirectPlan(std::shared_ptr<const Code> code) : code_(std::move(code)) {}

DirectPlan::~DirectPlan() = default;

DirectPlan::Launches* DirectPlan::launches_on(detail::Device& device) {
    if (!launches_ && device.driver().storage().limits.max_buffers > 0)
        launches_ = std::make_unique<Launches>(device, code_);
    return launches_.get();
}

bool DirectPlan::prepare(detail::Device& device) {
    Launches* const launches = launches_on(device);
    return launches != nullptr && launches->prepare();
}

Offer DirectPlan::offer(detail::Device& device, const Work& work) {
    Launches* const launches = launches_on(device);
    return launches != nullptr ? launches->offer(work) : Offer{Declined{"there are no compute shaders here"}};
}

std::optional<Declined> DirectPlan::run(detail::Device& /*device*/, const Work& work) try {
    return launches_->run(work);
} catch (const Error& error) {
    if (error.code() != Errc::out_of_memory) throw;
    return Declined{"there is no room for its arrays in storage buffers"};
}

}  // namespace fragpu::clc
