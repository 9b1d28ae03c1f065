#include "compiler/clc/staged/likeness.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace fragpu::compiler::clc::staged {
namespace {

using ir::Op;
using ir::Value;

/// Where each instruction is among those that it must not change places with.
class Surroundings {
public:
    struct Place {
        Value parent = nullptr;
        std::size_t side = 0;
        std::size_t exits_before = 0;   ///< Of the innermost loop.
        std::size_t stores_before = 0;  ///< To its variable.
        std::size_t order = 0;          ///< Among all instructions.
        bool is_in_loop = false;
    };

    explicit Surroundings(const ir::Block& body) { note(body, {}, nullptr); }

    const Place& of(Value instruction) const { return places_.at(instruction); }

    /// The stores to a variable, or the exits of the loop with that label.
    const ir::Values& changes_of(const ir::VariableRef& variable) { return changes_[variable.get()]; }

private:
    void note(const ir::Block& block, Place place, Value loop) {
        for (const Value each : block) {
            place.exits_before = loop != nullptr ? changes_of(loop->variable).size() : 0;
            place.stores_before = each->variable ? changes_of(each->variable).size() : 0;
            place.order = places_.size();
            place.is_in_loop = loop != nullptr;
            places_[each] = place;
            if (each->op == Op::store || each->op == Op::clear || each->op == Op::leave)
                changes_[each->variable.get()].push_back(each);
            for (std::size_t side = 0; side < each->blocks.size(); ++side)
                note(each->blocks[side], {each, side}, each->op == Op::loop ? each : loop);
        }
    }

    std::unordered_map<Value, Place> places_;
    std::unordered_map<const ir::Variable*, ir::Values> changes_;
};

/// Goes back from the stores of all the results together, through all that they need.
class Matcher {
public:
    Matcher(const ir::Function& code, const Assumptions& assumed, const Results& results, Words& words)
        : assumed_(assumed), results_(results), words_(words), surroundings_(code.body) {}

    std::optional<Likeness> run() {
        if (!add_in_step(results_.stores)) return std::nullopt;
        while (!pending_.empty()) {
            const ir::Values peers = std::move(pending_.back());
            pending_.pop_back();
            if (!match(peers)) return std::nullopt;
        }
        return std::move(likeness_);
    }

private:
    template <class Property>
    static bool agree(const ir::Values& peers, Property of) {
        return std::ranges::all_of(peers, [&](Value each) { return of(each) == of(peers[0]); });
    }

    static bool are_one(const ir::Values& peers) {
        return agree(peers, [](Value each) { return each; });
    }

    /// Takes a list for each result.
    bool add_in_step(const std::vector<ir::Values>& lists) {
        for (const ir::Values& list : lists) {
            if (list.size() != lists[0].size()) return false;
        }
        for (std::size_t at = 0; at < lists[0].size(); ++at) {
            ir::Values& peers = pending_.emplace_back();
            for (const ir::Values& list : lists) peers.push_back(list[at]);
        }
        return true;
    }

    bool match(const ir::Values& peers) {
        const Value first = peers[0];
        const auto kind = [](Value each) {
            return std::tuple(each->op, each->type, each->number, each->function, each->name,
                              each->operands.size());
        };
        if (!agree(peers, kind)) return false;
        if (is_input(first->op)) return true;
        if (const auto [known, is_new] = likeness_.peers.try_emplace(first, peers); !is_new)
            return known->second == peers;
        for (std::size_t at = 0; at < first->operands.size(); ++at) {
            if (!is_soundness(*first, at) && !match_operand(peers, at)) return false;
        }
        if (first->op == Op::memory_load) return see_only_their_own(peers);
        return is_pure(first->op) || (match_places(peers) && (!first->variable || match_variables(peers)));
    }

    bool match_operand(const ir::Values& users, std::size_t at) {
        ir::Values peers;
        for (const Value user : users) peers.push_back(user->operands[at]);
        if (!agree(peers, [](Value each) { return each->type; })) return false;
        if (is_word(peers[0]->type) && !are_one(peers)) {
            if (auto steps = results_.steps_of(peers, words_)) {
                likeness_.steps[{users[0], at}] = std::move(*steps);
                peers.assign(peers.size(), Value{peers[0]});
            }
        }
        pending_.push_back(std::move(peers));
        return true;
    }

    bool match_places(const ir::Values& peers) {
        const Op op = peers[0]->op;
        const auto place = [&](Value each) {
            const Surroundings::Place& own = surroundings_.of(each);
            return std::tuple(own.parent == nullptr, own.side, own.is_in_loop, own.stores_before,
                              op == Op::load ? 0 : own.exits_before);
        };
        const Surroundings::Place& first = surroundings_.of(peers[0]);
        if (!agree(peers, place) || (op == Op::memory_store && first.is_in_loop)) return false;
        ir::Values parents;
        for (std::size_t at = 0; at < peers.size(); ++at) {
            // One loop cannot play the parts of two.
            if (op == Op::loop && !loops_.emplace(at, peers[at]).second) return false;
            parents.push_back(surroundings_.of(peers[at]).parent);
        }
        if (first.parent != nullptr) pending_.push_back(std::move(parents));
        return true;
    }

    bool match_variables(const ir::Values& peers) {
        const auto kind = [](Value each) {
            return std::tie(each->variable->type, each->variable->length, each->variable->table);
        };
        std::vector<const ir::Variable*> variables;
        for (const Value each : peers) variables.push_back(each->variable.get());
        if (const auto [known, is_new] = variables_.try_emplace(variables[0], variables); !is_new)
            return known->second == variables;
        std::vector<ir::Values> changes;
        for (const Value each : peers) changes.push_back(surroundings_.changes_of(each->variable));
        return agree(peers, kind) && add_in_step(changes);
    }

    /// A load that comes after a store to its array must be of its own result's place, and follow as many of
    /// that result's stores as its peers do.
    bool see_only_their_own(const ir::Values& loads) {
        const Value first_store = results_.stores[0][0];
        const std::size_t loaded = Access::of(*loads[0]).object, stored = Access::of(*first_store).object;
        if (assumed_.arrays[loaded] != assumed_.arrays[stored]) return true;
        std::set<std::ptrdiff_t> followed;
        for (std::size_t at = 0; at < loads.size(); ++at) {
            const Value load = loads[at];
            const auto is_earlier = [&](Value store) {
                return surroundings_.of(store).order < surroundings_.of(load).order;
            };
            const auto is_there = [&](Value store) {
                return store->number == load->number &&
                       words_.distance(store->operands[0], load->operands[0]) == Polynomial();
            };
            if (is_earlier(first_store) && std::ranges::none_of(results_.stores[at], is_there)) return false;
            followed.insert(std::ranges::count_if(results_.stores[at], is_earlier));
        }
        return followed.size() == 1;
    }

    const Assumptions& assumed_;
    const Results& results_;
    Words& words_;
    Surroundings surroundings_;
    Likeness likeness_;
    std::vector<ir::Values> pending_;
    std::unordered_map<const ir::Variable*, std::vector<const ir::Variable*>> variables_;  // By the first's.
    std::set<std::pair<std::size_t, Value>> loops_;  // With their results.
};

}  // namespace

std::optional<Likeness> likeness_of(const ir::Function& code, const Assumptions& assumed,
                                    const Results& results, Words& words) {
    return Matcher(code, assumed, results, words).run();
}

}  // namespace fragpu::compiler::clc::staged
