#include "clc/general/passes.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "gl/transfer.hpp"
#include "support/fail.hpp"

namespace fragpu::clc::general {
namespace {

/// A pass of 65,536 items then takes well under a watchdog's seconds. llvmpipe shares its budget between
/// four groups of fragments, and between more where they part ways, which the canary finds.
std::size_t first_fuel(const gl::Capabilities& capabilities) {
    constexpr std::size_t most = 16'000;
    return capabilities.loop_budget > 0 ? std::min(most, capabilities.loop_budget / 5) : most;
}

}  // namespace

bool Passes::are_layered(detail::Device& device) {
    const std::size_t side = device.driver().capabilities.info.max_texture_size;
    return side * side < most_texels;
}

Passes::Passes(detail::Device& device, const Arrays& arrays, const Work& work)
    : device_(device),
      inputs_(arrays.sampled()),
      first_setting_(work.arguments.size()),
      words_(work.arguments) {
    inputs_.emplace(inputs_.begin());
    words_.resize(first_setting_ + static_cast<std::size_t>(Setting::first_texel));
    words_.insert(words_.end(), arrays.first_texels().begin(), arrays.first_texels().end());
    set(Setting::fuel, first_fuel(device.driver().capabilities));
    set(Setting::group_size, work.local[0] * work.local[1] * work.local[2]);
    set(Setting::local_texels, arrays.local_texels());
}

std::uint32_t& Passes::setting(Setting which, std::size_t index) {
    return words_[first_setting_ + static_cast<std::size_t>(which) + index];
}

void Passes::set(Setting which, std::size_t value, std::size_t index) {
    setting(which, index) = static_cast<std::uint32_t>(value);
}

void Passes::send(std::span<const std::uint32_t> states, std::size_t jobs) {
    const std::size_t side = device_.driver().capabilities.info.max_texture_size;
    const std::size_t words =
        std::max(states.size() + 4 * jobs, are_layered(device_) ? 4 * side * (side + 1) : 0);
    detail::ArrayData& input = inputs_[0];
    if (!input.texture || input.shape.size() < words) {
        input.texture.reset();
        input = allocate(device_, ElementType::uint32, std::bit_ceil(words));
    }
    set(Setting::first_job, states.size() / 4);
    if (!states.empty())
        gl::upload(device_.driver(), *input.texture, 0, std::as_bytes(states), input.bytes());
}

bool Passes::run(const Compiled& compiled, std::span<const Job> jobs, Written& written) {
    gl::upload(device_.driver(), *inputs_[0].texture, setting(Setting::first_job) * sizeof(Job),
               std::as_bytes(jobs), inputs_[0].bytes());
    set(Setting::is_first, 0);
    return draw(compiled, jobs.size(), written);
}

bool Passes::start(const Compiled& compiled, std::size_t items, Written& written) {
    set(Setting::is_first, 1);
    return draw(compiled, items, written);
}

bool Passes::draw(const Compiled& compiled, std::size_t jobs, Written& written) {
    set(Setting::jobs, jobs);
    detail::Dispatch dispatch{.shader = compiled.shader, .inputs = inputs_, .is_slow = true};
    dispatch.uniforms.resize(divide_up(compiled.uniforms.size(), 4));
    for (std::size_t at = 0; at < compiled.uniforms.size(); ++at)
        dispatch.uniforms[at / 4][at % 4] = words_[compiled.uniforms[at]];
    for (std::size_t at = 0; at < compiled.windows.targets; ++at)
        dispatch.targets.push_back(allocate(device_, ElementType::uint32, 4 * jobs));
    device_.submit(std::span(&dispatch, 1));
    for (std::size_t at = 0; at < dispatch.targets.size(); ++at) {
        written.targets_[at].resize(4 * jobs);
        download(device_, dispatch.targets[at], written.targets_[at].data(), 4 * jobs);
    }

    bool was_cut = false;
    for (std::size_t job = 0; compiled.has_canary && job < jobs; ++job)
        was_cut = was_cut || written.status(job).was_cut();
    if (!was_cut) return true;
    if (setting(Setting::fuel) == 0) {
        fail(Errc::limit_exceeded, "this driver stops a shader's loops after ",
             device_.driver().capabilities.loop_budget,
             " turns, and an OpenCL kernel's private arrays and built-in functions need more at one stretch");
    }
    setting(Setting::fuel) /= 4;
    return false;
}

}  // namespace fragpu::clc::general
