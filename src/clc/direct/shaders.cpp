#include "clc/direct/shaders.hpp"

#include <algorithm>
#include <utility>

#include "compiler/clc/direct/shader.hpp"
#include "core/device.hpp"
#include "gl/compute_engine.hpp"

namespace fragpu::clc::direct {
namespace {

double invocations_for(const Sizes& global, const GroupShape& shape) {
    constexpr std::size_t in_step = 32;
    auto count = static_cast<double>(std::max(shape[0] * shape[1] * shape[2], in_step));
    for (const std::size_t groups : groups_of(global, shape)) count *= static_cast<double>(groups);
    return count;
}

}  // namespace

/// A loop that runs out of fuel leaves values that the survey has allowed for only if it gave that loop a
/// guard. Where it gave none, the fuel has no end.
bool Shaders::serves(const Variant& variant, const Variant& wanted) const {
    if (variant.placement != wanted.placement || variant.has_canary != wanted.has_canary ||
        (outline_.needs_groups && variant.group != wanted.group))
        return false;
    bool needs_fuel = false, has_more_loops = false, checks_all = true;
    for (std::size_t at = 0; at < wanted.guards.size(); ++at) {
        if (wanted.guards[at] && !variant.guards[at]) return false;
        const bool is_loop = outline_.sites[at].code->op == compiler::ir::Op::loop;
        needs_fuel |= is_loop && wanted.guards[at];
        has_more_loops |= is_loop && !wanted.guards[at] && variant.guards[at];
        checks_all &= variant.guards[at];
    }
    return !needs_fuel || !has_more_loops || checks_all;
}

Shaders::Choice Shaders::choose(const Variant& wanted, const Sizes& global, double time, double setup) const {
    constexpr double for_more_guards = 1.5, for_another_shape = 1.1;
    Choice best;
    for (const Compiled& each : all_) {
        if (each.variant == wanted) return {&each};
        if (!serves(each.variant, wanted)) continue;
        double slowness = each.variant.guards == wanted.guards ? 1 : for_more_guards;
        if (each.variant.group != wanted.group) {
            slowness *= std::max(for_another_shape, invocations_for(global, each.variant.group) /
                                                        invocations_for(global, wanted.group));
        }
        if (best.compiled == nullptr || slowness < best.slowness) best = {&each, slowness};
    }
    return lost_ + time * (best.slowness - 1) < setup ? best : Choice{};
}

const Compiled& Shaders::add(detail::Device& device, Variant wanted) {
    constexpr std::size_t most_shaders = 32;
    const compiler::Target& target = device.libraries().target();
    compiler::Style style = style_for(target, code_.math(), code_.unit->says_precise);
    style.soft_doubles = code_.library.doubles_are_soft();
    const std::size_t images = gl::buffer_images(device.driver().capabilities);
    compiler::clc::direct::GridShader text =
        write_shader(code_.entry, outline_, wanted, target, style, images);
    std::shared_ptr<detail::Shader> shader = device.shaders().get(text);
    if (all_.size() == most_shaders) all_.erase(all_.begin());
    lost_ = 0;
    return all_.emplace_back(Compiled{std::move(wanted), std::move(text.words), std::move(shader)});
}

}  // namespace fragpu::clc::direct
