#include "compiler/clc/inverted/inversion.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "compiler/clc/declined.hpp"
#include "compiler/clc/inverted/lone_loops.hpp"

namespace fragpu::compiler::clc::inverted {
namespace {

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

std::optional<ir::Range> Inversion::interior() const {
    constexpr std::int64_t least_elements = 1 << 16;
    if (sweeps.size() != 1 || sweeps[0].is_column || trace.dials > 0 || trace.may_fail()) return std::nullopt;
    const Sweep& sweep = sweeps[0];
    std::int64_t bytes = sweep.clusters[0]->width;
    for (const Digit& digit : sweep.lattice().digits) {
        if (digit.stride != bytes) return std::nullopt;
        bytes *= digit.count();
    }
    const std::int64_t first =
        divide_up(std::max<std::int64_t>(sweep.first.constant, 0), sweep.element_bytes);
    const std::int64_t end = std::min((sweep.first.constant + bytes) / sweep.element_bytes, sweep.elements);
    const std::int64_t at_ends = sweep.elements - (end - first);
    if (sweep.elements < least_elements || at_ends == 0 || at_ends > sweep.elements / 16) return std::nullopt;
    return ir::Range{first, end - 1};
}

Inversion::Inversion(const Outline& of, Setting in)
    : outline(of),
      setting(std::move(in)),
      trace(trace_of(outline, setting)),
      clusters(clusters_of(trace, setting)) {
    if (trace.dials > 0 && trace.may_fail()) throw Declined{"one of a run of launches may fail"};
    for (std::size_t at = 0; at < setting.arrays.size(); ++at)
        windows.push_back(window_of(trace, setting, clusters, at));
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
