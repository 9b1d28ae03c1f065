#include "clc/general/shaders.hpp"

#include <algorithm>
#include <utility>

#include "clc/rates.hpp"
#include "compiler/analysis/cost.hpp"
#include "compiler/clc/general/resumable.hpp"
#include "compiler/clc/general/shader.hpp"
#include "compiler/passes/roll_calls.hpp"

namespace fragpu::clc::general {
namespace {

using compiler::clc::general::Resumable;

Resumable pass_for(detail::Device& device, const Code& code, const Variant& variant,
                   std::optional<std::uint32_t> start) {
    constexpr std::size_t most_unrolled = 12'000;
    const compiler::Target& target = device.libraries().target();
    Resumable pass = make_resumable(code.entry, variant, start);
    if (target.rolled_calls && compiler::cost_of(pass.code.body) > most_unrolled)
        pass.code = compiler::roll_calls(pass.code);
    return pass;
}

Compiled compile(detail::Device& device, const Code& code, const Variant& variant, const Resumable& pass) {
    const compiler::Target& target = device.libraries().target();
    compiler::Style style = style_for(target, code.math(), code.unit->says_precise);
    style.soft_doubles = code.library.doubles_are_soft();
    const bool has_canary = compiler::loops_in(pass.code.body) > 0 && device.needs_canary();
    compiler::clc::general::PassShader text = write_shader(pass, variant, has_canary, target, style);
    std::shared_ptr<detail::Shader> shader = device.shaders().get(text);
    return {pass.windows, pass.sites, std::move(text.uniforms), has_canary, std::move(shader)};
}

}  // namespace

Shaders::Shaders(detail::Device& device, const Code& code, Variant variant)
    : code_(code), variant_(std::move(variant)) {
    Resumable pass = pass_for(device, code, variant_, std::nullopt);
    whole_ = compile(device, code, variant_, pass);
    places_ = std::move(pass.places);
    operations_ = static_cast<double>(compiler::cost_of(pass.code.body));
}

/// A shader is compiled once the rounds without it have taken about as long as that does.
const Compiled& Shaders::for_round(detail::Device& device, std::uint32_t place, std::size_t items) {
    constexpr double host_for_a_window = 0.03, operations_in_a_shader = 1000;
    const Rates& rates = rates_of(device, Engine::fragment);
    const double compiling = rates.shader * (1 + operations_ / operations_in_a_shader);
    const std::size_t most_windows = whole_.windows.count(whole_.windows.page_entries);
    Place& visited = visited_[place];
    if (visited.spent < compiling) {
        const double jobs = static_cast<double>(items * (1 + whole_.windows.parts.size()));
        visited.spent += std::max(jobs, rates.width) * (operations_ * rates.operation + host_for_a_window);
        if (visited.spent < compiling) return whole_;
        const Resumable pass = pass_for(device, code_, variant_, place);
        if (pass.windows.count(pass.windows.page_entries) <= most_windows)
            visited.own = compile(device, code_, variant_, pass);
    }
    return visited.own ? *visited.own : whole_;
}

}  // namespace fragpu::clc::general
