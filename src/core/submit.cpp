// The one way to launch a shader.
#include <algorithm>
#include <memory>
#include <utility>

#include "core/device.hpp"
#include "core/fault_records.hpp"
#include "core/grid.hpp"
#include "core/report.hpp"
#include "support/fail.hpp"

namespace fragpu::detail {
namespace {

/// What is computed from values that may have failed fails with them.
void pass_on_verdicts(const Dispatch& dispatch) {
    const bool writes_all =
        std::holds_alternative<EachTexel>(dispatch.range) || std::holds_alternative<EachTile>(dispatch.range);
    for (const ArrayData& target : dispatch.targets) {
        if (writes_all) target.texture->verdicts.clear();
        for (const ArrayData& input : dispatch.inputs)
            inherit(target.texture->verdicts, input.texture->verdicts);
    }
}

}  // namespace

void Device::submit(Dispatch dispatch) { submit(std::span(&dispatch, 1)); }

void Device::submit(std::span<Dispatch> passes) {
    loop_watch_.settle();
    std::vector<Report> reports;
    for (const Dispatch& pass : passes) {
        if (!pass.is_empty()) note_launch(pass.shader);
        if (pass.has_report()) reports.emplace_back(*this, pass);
    }

    auto next_report = reports.begin();
    for (const Dispatch& pass : passes) {
        if (!pass.is_empty()) launcher_.launch(pass, pass.has_report() ? &next_report++->target() : nullptr);
        pass_on_verdicts(pass);
    }

    for (Report& report : reports) report.search(*this);
    if (std::ranges::any_of(reports, &Report::has_canary))
        return loop_watch_.watch(passes, std::move(reports));
    for (const Report& report : reports) report.check_faults(*this, passes);
}

std::shared_ptr<Verdict> Device::submit_grid(GridDispatch dispatch) {
    note_launch(dispatch.shader);
    std::shared_ptr<Verdict> verdict;
    if (dispatch.describe_fault) {
        if (!fault_records_) fault_records_ = std::make_unique<FaultRecords>(*this);
        verdict = fault_records_->bind_next(static_cast<GLuint>(dispatch.buffers.size()),
                                            std::move(dispatch.describe_fault));
    }
    launcher_.launch(dispatch);
    return verdict;
}

void Device::note_launch(const std::shared_ptr<Shader>& shader) {
    if (launched_ == nullptr || shader->glsl.empty()) return;
    if (std::find(launched_->begin(), launched_->end(), shader) == launched_->end())
        launched_->push_back(shader);
}

void Device::launch_deferred() {
    if (deferred_) deferred_->launch();
    deferred_.reset();
}

std::size_t Device::max_targets(Engine engine) const {
    const gl::Capabilities& capabilities = driver_->capabilities;
    return engine == Engine::compute ? capabilities.max_images : capabilities.max_targets;
}

/// A second attempt has the targets of the first, and runs on the fragment engine.
std::size_t Device::max_targets_with_report(Engine engine) const {
    return std::min(max_targets(engine), max_targets(Engine::fragment)) - 1;
}

bool Device::needs_canary(std::size_t turns) const {
    constexpr std::size_t fragments_sharing_budget = 16;
    const gl::Capabilities& capabilities = driver_->capabilities;
    if (turns == 0 || !capabilities.workarounds.has(gl::Workaround::loop_budget)) return false;
    if (turns < capabilities.loop_budget / fragments_sharing_budget) return false;
    if (!canary_works_) {
        fail(Errc::unsupported, "this driver stops loops after ", capabilities.loop_budget,
             " turns, and hides that it did; FRAGPU_WORKAROUNDS=-loop_budget runs kernels with loops "
             "unchecked");
    }
    return true;
}

}  // namespace fragpu::detail
