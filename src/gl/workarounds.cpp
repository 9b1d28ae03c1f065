#include "gl/workarounds.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "support/environment.hpp"
#include "support/fail.hpp"

namespace fragpu::gl {
namespace {

constexpr std::array<std::string_view, static_cast<std::size_t>(Workaround::count)> all_names = {
    "deferred_reads", "finish_before_reads", "sampled_fetches",  "uniforms_as_inputs", "loop_budget",
    "strips",         "staging_ring",        "deferred_errors",  "flat_choices",       "hidden_uniforms",
    "float_fences",   "hidden_zeros",        "spelt_stores",     "loop_chains",        "slow_arrays",
    "slow_division",  "hidden_comparisons",  "hidden_negations", "plain_integers",     "quad_butterflies",
    "flushed_clears", "narrow_layers",       "fence_for_finish", "buffer_images",      "picked_choices",
    "rolled_calls"};

}  // namespace

void Workarounds::decide(Workaround workaround, bool needed) {
    const auto index = static_cast<std::size_t>(workaround);
    const std::string switches = environment("FRAGPU_WORKAROUNDS").value_or("");
    for (std::string_view rest = switches; !rest.empty();) {
        const std::string_view item = rest.substr(0, rest.find(','));
        rest.remove_prefix(std::min(rest.size(), item.size() + 1));
        const bool off = item.starts_with('-');
        const std::string_view name = item.substr(off ? 1 : 0);
        if (std::ranges::find(all_names, name) == all_names.end()) {
            fail(Errc::bad_argument, "FRAGPU_WORKAROUNDS names '", name, "'; the workarounds are ",
                 join(all_names));
        }
        if (name == all_names[index]) needed = !off;
    }
    active_[index] = needed;
}

std::vector<std::string> Workarounds::names() const {
    std::vector<std::string> names;
    for (std::size_t index = 0; index < active_.size(); ++index) {
        if (active_[index]) names.emplace_back(all_names[index]);
    }
    return names;
}

}  // namespace fragpu::gl
