#include "compiler/clc/staged/tiles.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <numeric>
#include <utility>

namespace fragpu::compiler::clc::staged {

using ir::Op;
using ir::Type;
using ir::Value;

std::size_t Tiles::cells_of(const LocalAccess& access) const {
    return assumed_.arguments.at(Entry::size_argument(access.object())) / access.bytes();
}

Value Tiles::cell_of(const LocalAccess& access) {
    const Value shift = terms_.integer(Type::u32, std::countr_zero(access.bytes()));
    return terms_.convert(Type::i32, terms_.op(Op::shift_right, {access.offset, shift}));
}

/// Throws if that would let the host enumerate one of them that it cannot now.
void Tiles::want_arguments_of(const ir::Values& terms) {
    ArgumentsWanted wanted;
    for (const Value term : terms) {
        if (!terms_.has_only(term, uses_indices | uses_arguments)) continue;
        for (const Value part : parts_of(term)) {
            if (part->op == Op::argument) wanted.places.push_back(static_cast<std::size_t>(part->number));
        }
    }
    if (!wanted.places.empty()) throw ArgumentsWanted(std::move(wanted));
}

/// The values of those indices at which the access may be made, if the host can tell that none is a fault.
std::optional<Points> Tiles::points_of(const LocalAccess& access, Uses indices) {
    want_arguments_of({access.offset});
    if (!terms_.has_only(access.offset, indices)) return std::nullopt;
    want_arguments_of({access.is_sound});
    if (!terms_.has_only(access.is_sound, indices)) return std::nullopt;

    Points points(terms_);
    const auto known_among = [&](ir::Values conditions, Uses known) {
        std::erase_if(conditions, [&](Value each) { return !terms_.has_only(each, known); });
        return terms_.all_of(conditions);
    };
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if ((indices >> axis & 1U) != 0) points.spread(axis, assumed_.group_size(axis));
    }
    const ir::Values path = terms_.conjuncts(access.position.path);
    for (const Position::Loop& loop : access.position.loops) {
        if ((indices >> loop.index & 1U) == 0) continue;
        points.keep_where(known_among(path, points.indices()));
        const ir::Values tests = terms_.conjuncts({loop.goes_on});
        const Value goes_on = known_among(tests, points.indices() | 1U << loop.index);
        if (!goes_on->is(1) && points.spread_while(loop.index, goes_on)) continue;
        want_arguments_of(tests);
        return std::nullopt;
    }
    points.keep_where(known_among(path, points.indices()));

    const Column& offsets = points.column(access.offset);
    const std::size_t bytes = access.bytes(), cells = cells_of(access);
    if (std::ranges::count(points.column(access.is_sound), std::uint64_t{0}) == 0 &&
        std::ranges::all_of(offsets, [&](std::uint64_t at) { return at % bytes == 0 && at / bytes < cells; }))
        return points;
    want_arguments_of(path);
    return std::nullopt;
}

void Tiles::store(LocalAccess store) {
    constexpr std::size_t most_layers = 512;
    const std::size_t place = store.instruction->offset;
    if (layers_.size() >= most_layers) throw Declined{"it stores in local memory in too many places", place};
    if (terms_.is_unknown(store.value) || terms_.is_unknown(terms_.all_of(store.position.path)))
        throw Declined{"it stores in local memory what another work-item cannot work out again", place};
    Uses indices = uses_local_ids;
    for (const Position::Loop& loop : store.position.loops) {
        indices |= 1U << loop.index;
        want_arguments_of({loop.goes_on});
        if (!terms_.has_only(loop.goes_on, indices))
            throw Declined{"the host cannot count the turns of a loop that fills local memory", place};
    }
    std::optional<Points> points = points_of(store, indices);
    if (!points) throw Declined{"the host cannot tell which cells of local memory a store fills", place};

    Layer layer{store.object(), std::nullopt, std::move(*points), terms_.conjuncts(store.position.path),
                std::vector(cells_of(store), nobody)};
    std::erase_if(layer.guards, [&](Value each) { return terms_.has_only(each, uses_indices); });
    const Column& offsets = layer.points.column(store.offset);
    const Uses guarded_by = terms_.uses(terms_.all_of(layer.guards)) & uses_indices;
    for (std::size_t point = 0; point < offsets.size(); ++point) {
        std::size_t& writer = layer.writers[static_cast<std::size_t>(offsets[point]) / store.bytes()];
        if (writer != nobody && !layer.points.agree_in(guarded_by, writer, point))
            throw Declined{"the host cannot tell which work-item fills a cell of local memory", place};
        if (writer == nobody || layer.points.is_before(writer, point)) writer = point;
    }
    layer.store = std::move(store);
    layers_.push_back(std::move(layer));
}

void Tiles::forget_since(std::size_t mark) {
    layers_.erase(layers_.begin() + static_cast<std::ptrdiff_t>(mark), layers_.end());
}

void Tiles::require_order(std::size_t mark, std::size_t index, std::size_t place) {
    const Value turn = terms_.index(index);
    const auto overtakes = [&](Layer& early, Layer& late) {
        if (early.store->bytes() != late.store->bytes()) return true;
        terms_.count_steps(late.writers.size() / 4);
        const Column &early_turns = early.points.column(turn), &late_turns = late.points.column(turn);
        for (std::size_t cell = 0; cell < late.writers.size(); ++cell) {
            const std::size_t a = early.writers[cell], b = late.writers[cell];
            if (a != nobody && b != nobody && early_turns[a] > late_turns[b]) return true;
        }
        return false;
    };
    for (std::size_t late = mark; late < layers_.size(); ++late) {
        for (std::size_t early = mark; early < late; ++early) {
            if (layers_[early].object == layers_[late].object && overtakes(layers_[early], layers_[late]))
                throw Declined{"a loop's stores to local memory replace each other in later turns", place};
        }
    }
}

void Tiles::merge_sides(std::size_t yes, std::size_t no, std::size_t depth) {
    if (no - yes != layers_.size() - no) return;
    std::vector<LocalAccess> merged;
    for (std::size_t at = yes; at < no; ++at) {
        std::optional<LocalAccess> first = layers_[at].store, second = layers_[at + no - yes].store;
        if (!first || !second) return;
        const Value condition = first->position.path[depth];
        for (ir::Values* path : {&first->position.path, &second->position.path})
            path->erase(path->begin() + static_cast<std::ptrdiff_t>(depth));
        if (terms_.has_only(condition, uses_indices) || first->position != second->position ||
            first->instruction->number != second->instruction->number || first->offset != second->offset ||
            first->is_sound != second->is_sound)
            return;
        first->value = terms_.op(Op::select, {condition, first->value, second->value});
        merged.push_back(std::move(*first));
    }
    forget_since(yes);
    for (LocalAccess& each : merged) store(std::move(each));
}

/// Those of its offset, and those that the conditions tie to them. Which item it is also matters if no
/// barrier has passed since a store.
Uses Tiles::indices_behind(const LocalAccess& read) {
    Uses indices = (terms_.uses(read.offset) | terms_.uses(read.is_sound)) & uses_indices;
    for (const Layer& layer : layers_) {
        if (layer.object == read.object() && layer.store &&
            layer.store->position.phase == read.position.phase)
            indices |= uses_local_ids;
    }
    ir::Values conditions = read.position.path;
    for (const Position::Loop& loop : read.position.loops) conditions.push_back(loop.goes_on);
    for (const Value each : terms_.conjuncts(conditions)) {
        if (terms_.has_only(each, uses_indices) && (terms_.uses(each) & indices) != 0)
            indices |= terms_.uses(each);
    }
    return indices;
}

Recomputation Tiles::read(const LocalAccess& read) {
    const std::size_t place = read.instruction->offset;
    std::optional<Points> points = points_of(read, indices_behind(read));
    const bool is_by_cell = !points;
    if (is_by_cell) {
        if (read.instruction->operands[0]->zero_bits < std::countr_zero(read.bytes()))
            throw Declined{"an access may be misaligned", place};
        points.emplace(terms_).spread(cell_index, cells_of(read));
    }
    if (points->size() == 0) return {terms_.integer(Type::u32, 0), terms_.boolean(true), is_by_cell};

    Subset all(points->size());
    std::iota(all.begin(), all.end(), std::size_t{0});
    const Value cell = is_by_cell ? terms_.index(cell_index) : cell_of(read);
    Reader reader(terms_, std::move(*points), is_by_cell ? cell : read.offset, cell, place);
    const Piece piece = reader.joined(pieces_of(read, reader, std::move(all), layers_.size()));
    if (piece.value == nullptr)
        throw Declined{"it reads what an earlier turn of a loop left in local memory", place};
    return {piece.value, piece.premise, is_by_cell};
}

/// What the first so many layers leave in the cells of a subset. Local memory starts as zeros, as it does on
/// the other plans.
std::vector<Piece> Tiles::pieces_of(const LocalAccess& read, Reader& reader, Subset subset,
                                    std::size_t layers) {
    const std::size_t place = read.instruction->offset;
    const ir::Values path = terms_.conjuncts(read.position.path);
    std::vector<Piece> pieces;
    while (layers > 0 && !subset.empty()) {
        Layer& layer = layers_[--layers];
        if (layer.object != read.object()) continue;
        if (!layer.store) {
            pieces.push_back({std::move(subset), nullptr, terms_.boolean(false)});
            return pieces;
        }
        if (layer.store->bytes() != read.bytes())
            throw Declined{"it stores and reads local memory in pieces of different sizes", place};
        terms_.count_steps(subset.size() / 4);
        Subset hit, sources;
        const bool has_no_barrier = layer.store->position.phase == read.position.phase;
        std::erase_if(subset, [&](std::size_t point) {
            const std::size_t writer = layer.writers[reader.cell(point)];
            if (writer == nobody) return false;
            if (has_no_barrier && ((reader.points().indices() & uses_local_ids) != uses_local_ids ||
                                   layer.points.item(writer) != reader.points().item(point)))
                throw Declined{"it may read what another work-item has stored since the last barrier", place};
            hit.push_back(point);
            sources.push_back(writer);
            return true;
        });
        if (hit.empty()) continue;

        // What holds for the whole group here held for the writer too.
        ir::Values guards = layer.guards;
        std::erase_if(guards, [&](Value each) {
            return (terms_.uses(each) & uses_indices) == 0 && std::ranges::count(path, each) > 0;
        });
        const Value is_stored = reader.carried(terms_.all_of(guards), layer.points, sources, hit);
        const Value value = reader.carried(layer.store->value, layer.points, sources, hit);
        if (is_stored->is(1)) {
            pieces.push_back({std::move(hit), value, is_stored});
            continue;
        }
        for (Piece& older : pieces_of(read, reader, std::move(hit), layers)) {
            older.value =
                older.value != nullptr ? terms_.op(Op::select, {is_stored, value, older.value}) : value;
            older.premise = terms_.op(Op::bit_or, {is_stored, older.premise});
            pieces.push_back(std::move(older));
        }
    }
    if (!subset.empty())
        pieces.push_back({std::move(subset), terms_.integer(Type::u32, 0), terms_.boolean(true)});
    return pieces;
}

}  // namespace fragpu::compiler::clc::staged
