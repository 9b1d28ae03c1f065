#include "compiler/clc/inverted/clusters.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <utility>

#include "compiler/clc/declined.hpp"

namespace fragpu::compiler::clc::inverted {
namespace {

using Touches = std::vector<const Touch*>;

/// Of a touch that is known to be no fault.
const Form& place_of(const Touch& touch) {
    if (!touch.place) throw Declined{"a store may be outside its buffer", touch.instruction->offset};
    return *touch.place;
}

class ClusterFinder {
public:
    ClusterFinder(Trace& trace, const Setting& setting) : trace_(trace), setting_(setting) {}

    std::vector<Cluster> run() {
        Touches stores;
        for (const Touch& touch : trace_.touches) {
            if (touch.is_store()) stores.push_back(&touch);
        }
        std::stable_sort(stores.begin(), stores.end(), [](const Touch* a, const Touch* b) {
            return place_of(*a).constant < place_of(*b).constant;
        });
        while (!stores.empty()) take_cluster(stores);
        std::sort(clusters_.begin(), clusters_.end(),
                  [](const Cluster& a, const Cluster& b) { return &a.last_store() < &b.last_store(); });
        for (auto later = clusters_.begin(); later != clusters_.end(); ++later)
            std::for_each(clusters_.begin(), later,
                          [&](const Cluster& each) { require_order(each, *later); });
        for (const Touch& touch : trace_.touches) {
            if (touch.is_load()) admit_load(touch);
        }
        return std::move(clusters_);
    }

private:
    std::size_t array_of(const Touch& touch) const {
        return setting_.buffers[touch.object()].array.value_or(0);
    }

    Lattice lattice_for(const Touches& touches) {
        std::vector<Context> contexts;
        for (const Touch* touch : touches) {
            if (std::ranges::count(contexts, touch->context) == 0) contexts.push_back(touch->context);
        }
        return lattice_of(trace_, place_of(*touches[0]), contexts, touches[0]->instruction->offset);
    }

    /// The first store, and those that move with it and end before the next item's begin.
    void take_cluster(Touches& stores) {
        constexpr std::size_t most_clusters = 16;
        constexpr std::int64_t widest = 256;
        const Touch& first = *stores[0];
        if (clusters_.size() == most_clusters)
            throw Declined{"it stores in too many places", first.instruction->offset};
        Cluster cluster{array_of(first), place_of(first)};
        const auto end_of = [&](const Touch* store) {
            return place_of(*store).constant - cluster.place.constant + store->bytes();
        };
        for (const Touch* store : stores) {
            if (array_of(*store) == cluster.array && place_of(*store).terms == cluster.place.terms)
                cluster.stores.push_back(store);
        }
        const Lattice all = lattice_for(cluster.stores);
        const std::int64_t room =
            std::clamp(all.digits.empty() ? widest : all.digits[0].stride, first.bytes(), widest);
        const bool is_smaller =
            std::erase_if(cluster.stores, [&](const Touch* each) { return end_of(each) > room; }) > 0;
        cluster.lattice = is_smaller ? lattice_for(cluster.stores) : all;
        for (const Touch* store : cluster.stores) cluster.width = std::max(cluster.width, end_of(store));
        if (!cluster.lattice.is_one_to_one(cluster.width))
            throw Declined{"several work-items or turns may store in one place", first.instruction->offset};
        std::erase_if(stores,
                      [&](const Touch* store) { return std::ranges::count(cluster.stores, store) > 0; });
        clusters_.push_back(std::move(cluster));
    }

    /// What other items store is no matter, as to load that would be a race.
    void admit_load(const Touch& load) {
        const auto may_see = [&](const Touch* store) { return !comes_first(load, *store); };
        for (std::size_t at = clusters_.size(); at-- > 0;) {
            Cluster& cluster = clusters_[at];
            if (cluster.array != array_of(load)) continue;
            if (Access::of(*load.instruction).is_volatile)
                throw Declined{"it reads volatile memory that it also writes", load.instruction->offset};
            if (std::ranges::none_of(cluster.stores, may_see)) continue;
            if (follows_by_a_turn(cluster, load)) {
                cluster.next_loads.push_back(&load);
                cluster.step = step_of(load, *cluster.stores[0]);
                continue;
            }
            if (!meet_only_in_one_turn(cluster, load)) return admit_later_load(cluster, load);
            if (saves_a_loop(cluster, load) && can_load_later(cluster, load))
                return admit_later_load(cluster, load);
            cluster.loads.push_back(&load);
        }
    }

    /// How far both move in a turn, if they are in the same outermost loop, and no other moves them. Else 0.
    std::int64_t step_of(const Touch& touch, const Touch& store) const {
        const Form& place = place_of(store);
        if (!touch.place || touch.place->terms != place.terms || store.loops.empty() ||
            !touch.is_in(store.loops[0]))
            return 0;
        const std::optional<Atom>& turn = trace_.loops.at(store.loops[0]).turn;
        if (!turn || !loops_behind(trace_.unknowns, place.with(*turn, {})).empty()) return 0;
        return place.factor_of(*turn).constant;
    }

    /// As in `a[j] += a[j - 1]`. The cluster is one to one, so no other turn stores those bytes.
    bool follows_by_a_turn(const Cluster& cluster, const Touch& load) const {
        const std::int64_t step = step_of(load, *cluster.stores[0]);
        const auto is_in_step = [&](const Touch* store) { return step_of(load, *store) == step; };
        if (std::abs(step) < cluster.width || !std::ranges::all_of(cluster.stores, is_in_step)) return false;
        const std::int64_t start = place_of(load).constant + step - cluster.place.constant;
        return start >= 0 && start + load.bytes() <= cluster.width;
    }

    /// As in `a[j] = a[j + 1]`, where only a later turn stores what is touched.
    bool is_ahead(const Touch& touch, const Touch& store) const {
        const std::int64_t step = step_of(touch, store);
        if (step == 0) return false;
        const std::int64_t lead = place_of(touch).constant - place_of(store).constant;
        return step > 0 ? lead >= store.bytes() : -lead >= touch.bytes();
    }

    /// Whether the cluster takes a loop to work out, which each turn of a later loop that stores would
    /// repeat.
    bool saves_a_loop(const Cluster& cluster, const Touch& load) const {
        const auto is_off_lattice = [&](ir::Value loop) { return !cluster.lattice.has_loop(loop); };
        const auto takes_a_loop = [&](const Touch* store) {
            return std::ranges::any_of(store->loops, is_off_lattice);
        };
        const auto repeats_load = [&](const Cluster& other) {
            return std::ranges::any_of(other.lattice.loops, [&](ir::Value loop) { return load.is_in(loop); });
        };
        return std::ranges::any_of(cluster.stores, takes_a_loop) &&
               std::ranges::any_of(clusters_, repeats_load);
    }

    /// The sweeps up to the cluster's do not have its value, so they could not tell what fails after it.
    bool can_load_later(const Cluster& cluster, const Touch& load) const {
        const auto may_fail_later = [&](const Touch& each) { return !each.place && !each.precedes(load); };
        return cluster.last_store().precedes(load) && std::ranges::none_of(trace_.touches, may_fail_later);
    }

    void admit_later_load(Cluster& cluster, const Touch& load) const {
        if (!can_load_later(cluster, load))
            throw Declined{"a work-item may read what it has stored elsewhere", load.instruction->offset};
        cluster.later_loads.push_back(&load);
    }

    void require_order(const Cluster& earlier, const Cluster& later) {
        if (earlier.array != later.array) return;
        for (const Touch* first : earlier.stores) {
            for (const Touch* second : later.stores) {
                if (!comes_first(*first, *second) && !are_apart(*second, *first))
                    throw Declined{"two stores of a work-item may overlap", second->instruction->offset};
            }
        }
    }

    bool meet_only_in_one_turn(const Cluster& cluster, const Touch& load) {
        if (!load.place || load.place->terms != cluster.place.terms) return false;
        if (cluster.lattice.loops.empty()) return true;
        const std::int64_t start = load.place->constant - cluster.place.constant;
        Touches all = cluster.stores;
        all.push_back(&load);
        return lattice_for(all).is_one_to_one(std::max(start + load.bytes(), cluster.width) -
                                              std::min<std::int64_t>(start, 0));
    }

    /// Whether an item never touches a byte after it has made that store there. A row and a column that start
    /// on the diagonal meet only in the first turn, where the order of the code decides.
    bool comes_first(const Touch& touch, const Touch& store) {
        if (touch.precedes(store) || is_ahead(touch, store) || are_apart(touch, store)) return true;
        const auto is_apart_later = [&](ir::Value loop) {
            if (!store.is_in(loop)) return true;
            const std::optional<Atom>& turn = trace_.loops.at(loop).turn;
            if (!turn) return false;
            Touch later = touch;
            later.context = trace_.unknowns.assume(touch.context, Form::of(*turn) - 1);
            return later.context == nowhere || are_apart(later, store);
        };
        return &touch < &store && std::ranges::all_of(touch.loops, is_apart_later);
    }

    /// Whether one item never touches a byte with both, in any two turns.
    bool are_apart(const Touch& touch, const Touch& store) {
        Unknowns& unknowns = trace_.unknowns;
        unknowns.count_step();
        const auto misses = [&](ir::Range touched, ir::Range stored) {
            return touched.least >= stored.most + store.bytes() ||
                   stored.least >= touched.most + touch.bytes();
        };
        const Form& place = place_of(store);
        const ir::Range stored = unknowns.bounds(place, store.context);
        const Setting::Buffer& buffer = setting_.buffers[touch.object()];
        if (!touch.place) return misses({buffer.first, buffer.first + buffer.size - touch.bytes()}, stored);
        if (misses(unknowns.bounds(*touch.place, touch.context), stored)) return true;

        // The ids are the same at both, so their terms can cancel.
        Form by_ids = place.without_constant();
        std::erase_if(by_ids.terms,
                      [&](const Term& term) { return !loops_behind(unknowns, Form::of(term.atom)).empty(); });
        Form aside = *touch.place - by_ids;
        const Form by_turns = place - by_ids;
        if (misses(unknowns.bounds(aside, touch.context), unknowns.bounds(by_turns, store.context)))
            return true;

        // It may always lie between the stores of two turns, as another column does.
        const std::int64_t stride = by_turns.common_factor();
        if (stride == 0) return false;
        std::erase_if(aside.terms, [stride](const Term& term) { return term.factor % stride == 0; });
        const ir::Range touched = unknowns.bounds(aside, touch.context);
        const std::int64_t below =
            by_turns.constant + divide_down(touched.least - by_turns.constant, stride) * stride;
        return misses(touched, {below, below}) && misses(touched, {below + stride, below + stride});
    }

    Trace& trace_;
    const Setting& setting_;
    std::vector<Cluster> clusters_;
};

}  // namespace

std::vector<Cluster> clusters_of(Trace& trace, const Setting& setting) {
    return ClusterFinder(trace, setting).run();
}

}  // namespace fragpu::compiler::clc::inverted
