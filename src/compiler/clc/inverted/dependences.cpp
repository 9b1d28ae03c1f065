#include "compiler/clc/inverted/dependences.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "compiler/clc/declined.hpp"
#include "compiler/clc/inverted/lattice.hpp"

namespace fragpu::compiler::clc::inverted {

const Form& place_of(const Touch& touch) {
    if (!touch.place) throw Declined{"a store may be outside its buffer", touch.instruction->offset};
    return *touch.place;
}

std::int64_t Dependences::step_of(const Touch& touch, const Touch& store) const {
    const Form& place = place_of(store);
    if (!touch.place || touch.place->terms != place.terms || store.loops.empty() ||
        !touch.is_in(store.loops[0]))
        return 0;
    const std::optional<Atom>& turn = trace_.loops.at(store.loops[0]).turn;
    if (!turn || !loops_behind(trace_.unknowns, place.with(*turn, {})).empty()) return 0;
    return place.factor_of(*turn).constant;
}

/// As in `a[j] = a[j + 1]`, where only a later turn stores what is touched.
bool Dependences::is_ahead(const Touch& touch, const Touch& store) const {
    const std::int64_t step = step_of(touch, store);
    if (step == 0) return false;
    const std::int64_t lead = place_of(touch).constant - place_of(store).constant;
    return step > 0 ? lead >= store.bytes() : -lead >= touch.bytes();
}

/// A row and a column that start on the diagonal meet only in the first turn, where the order of the code
/// decides.
bool Dependences::comes_first(const Touch& touch, const Touch& store) {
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

bool Dependences::are_apart(const Touch& touch, const Touch& store) {
    Unknowns& unknowns = trace_.unknowns;
    unknowns.count_step();
    const auto misses = [&](ir::Range touched, ir::Range stored) {
        return touched.least >= stored.most + store.bytes() || stored.least >= touched.most + touch.bytes();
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
    if (misses(unknowns.bounds(aside, touch.context), unknowns.bounds(by_turns, store.context))) return true;

    // It may always lie between the stores of two turns, as another column does.
    const std::int64_t stride = by_turns.common_factor();
    if (stride == 0) return false;
    std::erase_if(aside.terms, [stride](const Term& term) { return term.factor % stride == 0; });
    const ir::Range touched = unknowns.bounds(aside, touch.context);
    const std::int64_t below =
        by_turns.constant + divide_down(touched.least - by_turns.constant, stride) * stride;
    return misses(touched, {below, below}) && misses(touched, {below + stride, below + stride});
}

}  // namespace fragpu::compiler::clc::inverted
