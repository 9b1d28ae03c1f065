#include "compiler/clc/inverted/clusters.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

#include "compiler/clc/declined.hpp"
#include "compiler/clc/inverted/dependences.hpp"

namespace fragpu::compiler::clc::inverted {
namespace {

using Touches = std::vector<const Touch*>;

class ClusterFinder {
public:
    ClusterFinder(Trace& trace, const Setting& setting)
        : trace_(trace), setting_(setting), dependences_(trace, setting) {}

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
        const auto may_see = [&](const Touch* store) { return !dependences_.comes_first(load, *store); };
        for (std::size_t at = clusters_.size(); at-- > 0;) {
            Cluster& cluster = clusters_[at];
            if (cluster.array != array_of(load)) continue;
            if (Access::of(*load.instruction).is_volatile)
                throw Declined{"it reads volatile memory that it also writes", load.instruction->offset};
            if (std::ranges::none_of(cluster.stores, may_see)) continue;
            if (follows_by_a_turn(cluster, load)) {
                cluster.next_loads.push_back(&load);
                cluster.step = dependences_.step_of(load, *cluster.stores[0]);
                continue;
            }
            if (!meet_only_in_one_turn(cluster, load)) return admit_later_load(cluster, load);
            if (saves_a_loop(cluster, load) && !may_fail_after(load) &&
                (cluster.last_store().precedes(load) || ends_its_turn(at, load)))
                return cluster.later_loads.push_back(&load);
            cluster.loads.push_back(&load);
        }
    }

    /// As in `a[j] += a[j - 1]`. The cluster is one to one, so no other turn stores those bytes.
    bool follows_by_a_turn(const Cluster& cluster, const Touch& load) const {
        const std::int64_t step = dependences_.step_of(load, *cluster.stores[0]);
        const auto is_in_step = [&](const Touch* store) {
            return dependences_.step_of(load, *store) == step;
        };
        if (std::abs(step) < cluster.width || !std::ranges::all_of(cluster.stores, is_in_step)) return false;
        const std::int64_t start = place_of(load).constant + step - cluster.place.constant;
        return start >= 0 && start + load.bytes() <= cluster.width;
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

    /// Whether a load that meets a cluster in only one turn comes after all that the turn stores in it, and
    /// cannot affect what later turns do before that. A sum that is copied to its mirror image is one.
    bool ends_its_turn(std::size_t at, const Touch& load) {
        const Cluster& cluster = clusters_[at];
        const auto is_done = [&](const Cluster& earlier) {
            return earlier.array != cluster.array || earlier.last_store().precedes(load);
        };
        const auto has_lone_turns = [&](ir::Value loop) {
            const Trace::Loop& known = trace_.loops.at(loop);
            return std::ranges::none_of(cluster.stores,
                                        [&](const Touch* each) { return each->is_in(loop); }) ||
                   (cluster.lattice.has_loop(loop) && known.only_test != nullptr && known.handed_on.empty());
        };
        return &cluster.last_store() < &load &&
               std::ranges::all_of(std::span(clusters_).first(at), is_done) &&
               std::ranges::all_of(load.loops, has_lone_turns) && !may_store_for_next_turns(load);
    }

    /// Whether a store that follows a touch in its loops may be seen by a load that is before it.
    bool may_store_for_next_turns(const Touch& middle) {
        for (const Touch& load : trace_.touches) {
            if (!load.is_load() || &load >= &middle) continue;
            for (const Touch& store : trace_.touches) {
                if (store.is_store() && &store > &middle && array_of(store) == array_of(load) &&
                    !dependences_.comes_first(load, store))
                    return true;
            }
        }
        return false;
    }

    /// The sweeps up to a cluster's do not have the value of a later load, so they could not tell.
    bool may_fail_after(const Touch& load) const {
        return std::ranges::any_of(trace_.touches,
                                   [&](const Touch& each) { return !each.place && !each.precedes(load); });
    }

    void admit_later_load(Cluster& cluster, const Touch& load) const {
        if (!cluster.last_store().precedes(load) || may_fail_after(load))
            throw Declined{"a work-item may read what it has stored elsewhere", load.instruction->offset};
        cluster.later_loads.push_back(&load);
    }

    void require_order(const Cluster& earlier, const Cluster& later) {
        if (earlier.array != later.array) return;
        for (const Touch* first : earlier.stores) {
            for (const Touch* second : later.stores) {
                if (!dependences_.comes_first(*first, *second) && !dependences_.are_apart(*second, *first))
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

    Trace& trace_;
    const Setting& setting_;
    Dependences dependences_;
    std::vector<Cluster> clusters_;
};

}  // namespace

std::vector<Cluster> clusters_of(Trace& trace, const Setting& setting) {
    return ClusterFinder(trace, setting).run();
}

}  // namespace fragpu::compiler::clc::inverted
