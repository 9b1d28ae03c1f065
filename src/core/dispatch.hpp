// What Device::submit() takes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <variant>
#include <vector>

#include <fragpu/error.hpp>
#include <fragpu/options.hpp>

#include "core/array_data.hpp"
#include "core/shader_cache.hpp"
#include "gl/host_objects.hpp"

namespace fragpu::detail {

/// A fragment or a compute invocation for each texel of the targets, which have one layout.
struct EachTexel {
    Engine engine = Engine::fragment;
    int separate_lanes = 1;  ///< How many fragments or invocations share the elements of a texel.
    bool in_phases = false;  ///< Each fragment has the whole loop budget; see shaders/runtime/canary.glsl.
};

struct Dispatch;

/// A fragment or a compute invocation for each tile of the targets; see core/tiles.hpp.
struct EachTile {
    Engine engine = Engine::fragment;
    std::size_t count = 0;
    /// For each target, what fills it. The shader writes the layers of these dispatches' inputs in its place.
    std::vector<Dispatch> untiling;
};

/// Work-groups that choose their own texels, in any layer of targets of any size.
struct WorkGroups {
    std::size_t count = 0;
    bool is_atomic = false;  ///< The first target is bound as words, for atomic operations.
};

/// Points, in order, into one target. All are drawn for each of its layers. Texels that no point reaches stay
/// as they are.
struct Points {
    std::size_t count = 0;
};

/// A fragment for each pixel in a corner of a host's texture, which takes the place of the targets.
struct HostPixels {
    const gl::HostTexture* texture = nullptr;
    std::size_t width = 0, height = 0;
};

/// A fragment or a compute invocation for each texel of a run in one target; see gl::Pass::first. The other
/// texels stay as they are.
struct RunOfTexels {
    Engine engine = Engine::fragment;
    std::size_t first = 0, count = 0;
    std::size_t origin = 0;  ///< See gl::Pass::origin.
};

using DispatchRange = std::variant<EachTexel, EachTile, WorkGroups, Points, HostPixels, RunOfTexels>;

/// The components of a uniform, column by column. Its binding has the type, which can hold them.
using UniformValue = std::array<double, 16>;

/// One launch of a shader, with all that it needs. It relies on no state of the context.
struct Dispatch {
    std::shared_ptr<Shader> shader;        ///< Not needed if the targets are empty.
    std::vector<ArrayData> inputs{};       ///< One for each input of the shader's bindings.
    std::vector<ArrayData> targets{};      ///< None has the texture of an input.
    std::vector<UniformValue> uniforms{};  ///< One for each value of the shader's bindings.
    DispatchRange range{};
    bool is_slow = false;  ///< A texel or a group may take long, so less is queued at a time.
    gl::HostTexture* host_input = nullptr;  ///< Takes the place of the inputs.

    // With either of the next two, the shader writes a report after its targets; see core/report.hpp.
    // These functions may be called during a later call on the device, so they own what they use.

    /// Set if the shader has sites. Words the fault of the first element that has one.
    std::function<Error(std::uint32_t site, std::size_t element)> describe_fault{};

    /// Set if the shader has a canary. Words a cut in the last attempt, given the site of a cut element, or
    /// 0.
    std::function<Error(std::uint32_t site)> describe_cut{};

    /// Turns a copy of a dispatch that was cut into its second attempt, as a rule with a shader and a range
    /// in phases. Without it, the first attempt is the last.
    std::function<void(Dispatch&)> prepare_second_attempt{};

    bool is_empty() const { return !targets.empty() && targets[0].shape.size() == 0; }
    bool has_report() const { return !is_empty() && (describe_fault || describe_cut); }

    bool is_compute() const {
        if (const auto* tiles = std::get_if<EachTile>(&range)) return tiles->engine == Engine::compute;
        if (const auto* run = std::get_if<RunOfTexels>(&range)) return run->engine == Engine::compute;
        const auto* texels = std::get_if<EachTexel>(&range);
        return texels != nullptr ? texels->engine == Engine::compute
                                 : std::holds_alternative<WorkGroups>(range);
    }
};

}  // namespace fragpu::detail
