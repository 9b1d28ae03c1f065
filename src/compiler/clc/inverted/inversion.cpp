#include "compiler/clc/inverted/inversion.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>
#include <utility>

#include "compiler/clc/declined.hpp"
#include "compiler/clc/inverted/lone_loops.hpp"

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

/// Of all the places that the cluster has, as a divisor of the widest element.
std::int64_t alignment_of(const Cluster& cluster, TexelFormat format) {
    const Lattice& lattice = cluster.lattice;
    std::int64_t alignment =
        std::gcd(std::gcd(lattice.first, lattice.drift.common_factor()), widest_element(format));
    for (const Digit& digit : lattice.digits) alignment = std::gcd(alignment, digit.stride);
    return alignment;
}

/// A column is put in place by points, each of which takes as long as many fragments. One place that the
/// dials move by part of a texel is a column too, as no other window could follow it.
std::optional<Window> column_for(Inversion& inversion, const Cluster& cluster) {
    constexpr std::int64_t least_pitch = 512, least_span = 1 << 18;
    const Lattice& lattice = cluster.lattice;
    const TexelFormat format = inversion.setting.arrays[cluster.array].format;
    const ir::Range moved = inversion.trace.unknowns.bounds(lattice.drift, anywhere);
    const Digit rows = lattice.digits.empty() ? Digit{{}, {0, 0}, least_pitch} : lattice.digits[0];
    const bool is_spread = lattice.digits.empty() ? moved.most - moved.least >= least_pitch &&
                                                        !lattice.drift.is_multiple_of(widest_texel)
                                                  : lattice.last() - lattice.first >= least_span;
    if (lattice.digits.size() > 1 || rows.stride < least_pitch || !is_spread ||
        widest_element(format) != widest_texel || cluster.width > alignment_of(cluster, format) ||
        !cluster.later_loads.empty() || inversion.trace.may_fail())
        return std::nullopt;
    if (lattice.first + moved.least < 0 || lattice.last() + moved.most > INT32_MAX) return std::nullopt;
    return Window{lattice.drift + Form::given(lattice.first), rows.count() * widest_texel, rows.stride};
}

/// A part takes another pass to put in place, so it must be a small part of a large array.
Window window_of(Inversion& inversion, std::size_t at) {
    constexpr std::int64_t least_saving = 1 << 15;
    const Setting::Array& array = inversion.setting.arrays[at];
    std::vector<const Cluster*> clusters;
    for (const Cluster& cluster : inversion.clusters) {
        if (cluster.array == at) clusters.push_back(&cluster);
    }
    if (clusters.empty()) return {};
    if (const std::optional<Window> column =
            clusters.size() == 1 ? column_for(inversion, *clusters[0]) : std::nullopt)
        return *column;
    Unknowns& unknowns = inversion.trace.unknowns;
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

Sweep sweep_of(const Inversion& inversion, const Cluster& cluster) {
    const TexelFormat format = inversion.setting.arrays[cluster.array].format;
    const Window& window = inversion.windows[cluster.array];
    const std::int64_t alignment = alignment_of(cluster, format);
    const auto width = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(cluster.width)));
    const std::int64_t element = std::max(std::min(alignment, width), channel_bytes(format));
    return {{&cluster},
            element,
            std::min(alignment, element),
            divide_up(window.size, element),
            cluster.lattice.drift + Form::given(cluster.lattice.first) -
                (window.is_column() ? Form() : window.first),
            window.is_column()};
}

bool can_share(const Sweep& sweep, const Sweep& other) {
    const Cluster& cluster = *other.clusters[0];
    const Lattice& lattice = sweep.lattice();
    return sweep.element_bytes == other.element_bytes && sweep.unit_bytes == other.unit_bytes &&
           sweep.elements == other.elements && sweep.first == other.first &&
           sweep.is_column == other.is_column && sweep.clusters[0]->width == cluster.width &&
           lattice.digits == cluster.lattice.digits && lattice.pinned == cluster.lattice.pinned &&
           lattice.joins == cluster.lattice.joins && lattice.loops == cluster.lattice.loops &&
           lattice.outgrown == cluster.lattice.outgrown;
}

/// Whether the cluster may replace what the sweep stores, or be worked out from it.
bool must_follow(const Cluster& cluster, const Sweep& sweep) {
    return sweep.writes(cluster.array) || std::ranges::any_of(sweep.clusters, [](const Cluster* each) {
               return !each->later_loads.empty();
           });
}

/// Whether some element runs each item that reaches the touch, in each turn that does.
bool covers(Inversion& inversion, const Sweep& sweep, const Touch& touch) {
    const Lattice& lattice = sweep.lattice();
    const std::int64_t last = lattice.last() - lattice.first + sweep.first.constant;
    if (sweep.first.constant < 0 || last >= sweep.elements * sweep.element_bytes) return false;
    Unknowns& unknowns = inversion.trace.unknowns;
    const auto is_elsewhere = [&](ir::Value loop) { return !touch.is_in(loop); };
    for (Digit digit : lattice.ranges()) {
        // What is outside a loop runs along with its first turn.
        std::erase_if(digit.form.terms, [&](const Term& term) {
            return unknowns[term.atom].loop != nullptr && is_elsewhere(unknowns[term.atom].loop);
        });
        if (std::ranges::any_of(loops_behind(unknowns, digit.form), is_elsewhere) ||
            !is_within(unknowns.bounds(digit.form, touch.context), digit.range))
            return false;
    }
    return true;
}

}  // namespace

bool Sweep::writes(std::size_t array) const {
    return std::ranges::any_of(clusters, [array](const Cluster* each) { return each->array == array; });
}

bool Sweep::replays(ir::Value loop) const {
    return lattice().has_loop(loop) && std::ranges::count(lone_loops, loop) == 0;
}

Inversion::Inversion(const Outline& of, Setting in)
    : outline(of),
      setting(std::move(in)),
      trace(trace_of(outline, setting)),
      clusters(clusters_of(trace, setting)) {
    if (trace.dials > 0 && trace.may_fail()) throw Declined{"one of a run of launches may fail"};
    for (std::size_t at = 0; at < setting.arrays.size(); ++at) windows.push_back(window_of(*this, at));
    for (const Cluster& cluster : clusters) {
        Sweep own = sweep_of(*this, cluster);
        const auto earliest = std::find_if(sweeps.rbegin(), sweeps.rend(),
                                           [&](const Sweep& each) { return must_follow(cluster, each); });
        const auto shared = std::find_if(earliest.base(), sweeps.end(),
                                         [&](const Sweep& each) { return can_share(each, own); });
        shared != sweeps.end() ? shared->clusters.push_back(&cluster) : sweeps.push_back(std::move(own));
    }
    for (Sweep& sweep : sweeps) sweep.lone_loops = lone_loops_of(*this, sweep);
    for (const Touch& touch : trace.touches) {
        if (!touch.place &&
            std::ranges::none_of(sweeps, [&](const Sweep& each) { return covers(*this, each, touch); }))
            throw Declined{"a work-item that stores nothing may fail", touch.instruction->offset};
    }
}

}  // namespace fragpu::compiler::clc::inverted
