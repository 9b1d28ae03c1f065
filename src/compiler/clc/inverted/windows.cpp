#include "compiler/clc/inverted/windows.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

#include "compiler/clc/channels.hpp"

namespace fragpu::compiler::clc::inverted {
namespace {

/// Whole texels, and whole rows of a lattice that has them, so that a schedule finds those.
std::int64_t grain_of(const Lattice& lattice) {
    return lattice.digits.size() < 2 ? widest_texel : std::lcm(widest_texel, lattice.digits.back().stride);
}

/// Around the clusters of one array. It moves with them if they keep together.
Window window_around(Unknowns& unknowns, const std::vector<const Cluster*>& clusters,
                     std::int64_t array_size) {
    Form drift = clusters[0]->lattice.drift;
    const auto keeps_pace = [&](const Cluster* each) { return each->lattice.drift == drift; };
    if (!drift.is_multiple_of(widest_texel) || !std::ranges::all_of(clusters, keeps_pace)) drift = {};
    ir::Range stored{INT64_MAX, INT64_MIN};
    for (const Cluster* cluster : clusters) {
        const Lattice& lattice = cluster->lattice;
        const ir::Range moved = unknowns.bounds(lattice.drift - drift, anywhere);
        stored = hull(stored, {lattice.first + moved.least, lattice.last() + cluster->width + moved.most});
    }
    const std::int64_t grain = grain_of(clusters[0]->lattice);
    const std::int64_t first = divide_down(stored.least, grain) * grain;
    const std::int64_t end = round_up(std::max<std::int64_t>(stored.most, 1), grain);
    if (drift.is(0)) {
        const std::int64_t inside = std::max<std::int64_t>(first, 0);
        return {Form::given(inside), std::min(end, array_size) - inside};
    }
    const Form start = drift + Form::given(first);
    return unknowns.least(start, anywhere) >= 0 ? Window{start, end - first} : Window{{}, array_size};
}

/// A column is put in place by points, each of which takes as long as many fragments. One place that the
/// dials move by part of a texel is a column too, as no other window could follow it.
std::optional<Window> column_for(Trace& trace, const Cluster& cluster, TexelFormat format) {
    constexpr std::int64_t least_pitch = 512, least_span = 1 << 18;
    const Lattice& lattice = cluster.lattice;
    const ir::Range moved = trace.unknowns.bounds(lattice.drift, anywhere);
    const Digit rows = lattice.digits.empty() ? Digit{{}, {0, 0}, least_pitch} : lattice.digits[0];
    const bool is_spread = lattice.digits.empty() ? moved.most - moved.least >= least_pitch &&
                                                        !lattice.drift.is_multiple_of(widest_texel)
                                                  : lattice.last() - lattice.first >= least_span;
    if (lattice.digits.size() > 1 || rows.stride < least_pitch || !is_spread ||
        widest_element(format) != widest_texel || cluster.width > alignment_of(cluster, format) ||
        !cluster.later_loads.empty() || trace.may_fail())
        return std::nullopt;
    if (lattice.first + moved.least < 0 || lattice.last() + moved.most > INT32_MAX) return std::nullopt;
    return Window{lattice.drift + Form::given(lattice.first), rows.count() * widest_texel, rows.stride};
}

}  // namespace

std::int64_t alignment_of(const Cluster& cluster, TexelFormat format) {
    const Lattice& lattice = cluster.lattice;
    std::int64_t alignment =
        std::gcd(std::gcd(lattice.first, lattice.drift.common_factor()), widest_element(format));
    for (const Digit& digit : lattice.digits) alignment = std::gcd(alignment, digit.stride);
    return alignment;
}

/// A part takes another pass to put in place, so it must be a small part of a large array.
Window window_of(Trace& trace, const Setting& setting, std::span<const Cluster> all, std::size_t at) {
    constexpr std::int64_t least_saving = 1 << 15;
    const Setting::Array& array = setting.arrays[at];
    std::vector<const Cluster*> clusters;
    for (const Cluster& cluster : all) {
        if (cluster.array == at) clusters.push_back(&cluster);
    }
    if (clusters.empty()) return {};
    if (const std::optional<Window> column =
            clusters.size() == 1 ? column_for(trace, *clusters[0], array.format) : std::nullopt)
        return *column;
    Unknowns& unknowns = trace.unknowns;
    const Window part = window_around(unknowns, clusters, array.size);
    const auto is_inside = [&](const Touch* load) {
        return load->place && is_within(unknowns.bounds(*load->place - part.first, load->context),
                                        {0, part.size - load->bytes()});
    };
    const auto holds_later_loads = [&](const Cluster* each) {
        return std::ranges::all_of(each->later_loads, is_inside);
    };
    const bool is_small = part.size > 0 && part.size <= array.size / 3 && part.size <= array.layer &&
                          array.size - part.size >= least_saving;
    return is_small && std::ranges::all_of(clusters, holds_later_loads) ? part : Window{{}, array.size};
}

}  // namespace fragpu::compiler::clc::inverted
