#include "compiler/clc/inverted/item_writer.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "compiler/clc/inverted/integers.hpp"

namespace fragpu::compiler::clc::inverted {

using ir::Op;

ItemWriter::ItemWriter(ir::Builder& builder, const Shared& shared, ir::Value index, std::int64_t unit)
    : Rewriter(builder),
      shared_(shared),
      trace_(shared.inversion.trace),
      indexer_(
          builder, trace_.unknowns, [this](std::int64_t number) { return shared_.inputs.number(number); },
          [this](ir::Value old) { return now(old); }),
      stores_(builder, shared.inversion, shared.sweep),
      fault_(builder, shared.inversion, shared.sweep, unit) {
    for (const Touch& touch : trace_.touches) touches_[touch.instruction] = &touch;
    for (const Cluster& cluster : shared.inversion.clusters) {
        for (const Touch* store : cluster.stores) stored_in_[store] = &cluster;
    }
    for (const Digit& digit : shared.sweep.lattice().ranges()) {
        for (const Form& need : {digit.form - digit.range.least, digit.form * -1 + digit.range.most})
            on_lattice_ = trace_.unknowns.assume(on_lattice_, need);
    }
    owner_ = indexer_.find_owner(shared.sweep, index, unit);
    builder.branch(owner_.exists, builder.capture([&] { expand(shared.inversion.outline.code); }));
    fault_.report(shared.inputs);
    if (!owner_.exists->is(1)) stores_.certain().clear();
}

ir::Value ItemWriter::result(const Cluster& cluster, std::int64_t first, std::int64_t bytes,
                             const std::function<ir::Value()>& old) {
    const std::int64_t unit_bytes = shared_.sweep.unit_bytes;
    ir::Value word = stores_.load(cluster, first, bytes, old);
    for (std::int64_t part = 1; part * unit_bytes < cluster.width; ++part) {
        const ir::Value is_that = builder().op(Op::equal, {owner_.part, builder().integer(part)});
        word = builder().select(is_that, stores_.load(cluster, part * unit_bytes + first, bytes, old), word);
    }
    return word;
}

void ItemWriter::begin() {
    for (const ir::Value argument : shared_.inversion.outline.arguments) {
        const auto at = static_cast<std::size_t>(argument->number);
        const ir::Value value =
            is_id(at) ? indexer_.value(trace_.ids[at]) : shared_.inputs.argument(*argument);
        replace(argument, builder().convert(argument->type, value));
    }
}

ir::Value ItemWriter::value_of(const Form& form, ir::Type type) {
    if (type == ir::Type::boolean) return builder().boolean(!form.is(0));
    return builder().convert(type, indexer_.value(form));
}

ir::Value ItemWriter::rewrite(const ir::Instruction& old) {
    const auto touch = touches_.find(&old);
    if (touch != touches_.end() && touch->second->is_load()) return load(*touch->second);
    if (const auto plain = trace_.plain_values.find(&old); plain != trace_.plain_values.end())
        return plain->second.is(0) ? builder().zero(old.type) : value_of(plain->second, old.type);
    switch (old.op) {
        case Op::bitcast:
            return is_word(old.type) && is_word(old.operands[0]->type)
                       ? builder().convert(old.type, now(old.operands[0]))
                       : copy(old);
        case Op::load:
        case Op::store: return old.variable->length > 0 ? write_row_access(old) : copy(old);
        case Op::branch: write_branch(old); break;
        case Op::loop: write_loop(old); break;
        case Op::turn: break;
        case Op::leave:
            open_loops_.back().is_left = true;
            builder().leave(open_loops_.back().label);
            break;
        case Op::check:
            if (touch != touches_.end())
                fault_.unless(now(old.operands[0]), *touch->second, builder().integer(0));
            break;
        case Op::memory_store: {
            const Touch& store = *touches_.at(&old);
            const Cluster& cluster = *stored_in_.at(&store);
            stores_.store(cluster, store.place.value_or(Form()).constant - cluster.place.constant,
                          store.bytes(), now(old.operands[2]));
            break;
        }
        default: return copy(old);
    }
    return nullptr;
}

/// The trace knows nothing of what no item reaches.
void ItemWriter::rewrite_all(std::span<const ir::Instruction* const> block) {
    const auto last =
        std::ranges::find_if(block, [this](ir::Value each) { return trace_.dead_ends.contains(each); });
    Rewriter::rewrite_all(
        last == block.end() ? block : block.first(static_cast<std::size_t>(last - block.begin()) + 1));
}

bool ItemWriter::is_certain(const Trace::Side& side) {
    return side.needs && on_lattice_ != nowhere && std::ranges::all_of(*side.needs, [this](const Form& need) {
               return trace_.unknowns.least(need, on_lattice_) >= 0;
           });
}

void ItemWriter::write_branch(const ir::Instruction& branch) {
    const std::array<Trace::Side, 2>& sides = trace_.branches.at(&branch);
    if (!sides[0].is_reached && !sides[1].is_reached) return;
    for (std::size_t side = 0; side < 2; ++side) {
        if (sides[side].is_reached && (!sides[1 - side].is_reached || is_certain(sides[side])))
            return rewrite_all(branch.blocks[side]);
    }
    std::set<OwnStores::Piece> other = stores_.certain();
    ir::Block yes = rewritten(branch.blocks[0]);
    std::swap(other, stores_.certain());
    ir::Block no = rewritten(branch.blocks[1]);
    std::erase_if(stores_.certain(), [&](const OwnStores::Piece& piece) { return !other.contains(piece); });
    builder().branch(now(branch.operands[0]), std::move(yes), std::move(no));
}

void ItemWriter::write_loop(const ir::Instruction& loop) {
    const Trace::Loop& known = trace_.loops.at(&loop);
    for (const auto& [cell, atom] : known.starts)
        indexer_.name(Form::of(atom), builder().convert(ir::Type::i32, builder().load(cell)));
    const std::set<OwnStores::Piece> certain = stores_.certain();
    const ir::VariableRef label = open_loops_.emplace_back(OpenLoop{ir::new_variable("loop")}).label;
    if (std::ranges::count(shared_.sweep.lattice().loops, &loop) > 0) {
        for (const auto& [cell, form] : known.counters) builder().store(cell, value_of(form, cell->type));
        builder().region(label, rewritten(loop.blocks[0]));
        for (const auto& [cell, form] : known.results) builder().store(cell, value_of(form, cell->type));
    } else {
        shared_.loops[label.get()] = &loop;
        write_turns(loop, known);
    }
    if (open_loops_.back().is_left) stores_.certain() = certain;
    open_loops_.pop_back();
}

/// Indices need the number of the turn, which the loop's own counter may give.
void ItemWriter::write_turns(const ir::Instruction& loop, const Trace::Loop& known) {
    const ir::VariableRef label = open_loops_.back().label;
    const Form turn = known.turn ? Form::of(*known.turn) : Form();
    const auto own = std::ranges::find_if(known.counters,
                                          [&](const auto& each) { return each.second.terms == turn.terms; });
    const bool needs_counter = known.turn && own == known.counters.end();
    const ir::VariableRef counter = ir::new_variable("turn", ir::Type::i32);
    if (needs_counter) builder().store(counter, builder().integer(0));
    builder().loop(label, builder().capture([&] {
        const ir::Value count = known.turn ? builder().load(needs_counter ? counter : own->first) : nullptr;
        if (known.turn)
            indexer_.name(needs_counter ? turn : own->second, builder().convert(ir::Type::i32, count));
        rewrite_all(loop.blocks[0]);
        if (needs_counter) builder().store(counter, builder().op(Op::add, {count, builder().integer(1)}));
        // After a fault, nothing says that it would end.
        if (!known.most_turns && fault_.is_possible()) builder().leave_if(fault_.has_happened(), label);
    }));
}

/// The guard of its index may be gone, and an element that has no owner can still run it.
ir::Value ItemWriter::write_row_access(const ir::Instruction& access) {
    const bool is_load = access.op == Op::load;
    const auto most = static_cast<std::int64_t>(access.variable->length) - (is_load ? 1 : 0);
    ir::Value index = now(access.operands.back());
    if (!is_within(index->range, {0, most})) {
        const ir::Values words = {builder().convert(ir::Type::u32, index),
                                  builder().integer(ir::Type::u32, most)};
        index = builder().convert(ir::Type::i32, builder().op(Op::minimum, words));
    }
    if (is_load) return builder().load(access.variable, index);
    builder().store(access.variable, now(access.operands[0]), index);
    return nullptr;
}

ir::Value ItemWriter::load(const Touch& touch) {
    if (!touch.place) return checked_load(touch);
    const Form& place = *touch.place;
    std::function<ir::Value()> word = [&] { return read(touch, place); };
    for (const Cluster& cluster : shared_.inversion.clusters) {
        if (std::ranges::count(cluster.loads, &touch) == 0) continue;
        word = [&, others = word] {
            return stores_.load(cluster, place.constant - cluster.place.constant, touch.bytes(), others);
        };
    }
    return word();
}

/// A choice between two neighbours is made after reading both, so that lanes share the texels.
ir::Value ItemWriter::read(const Touch& touch, const Form& place) {
    const auto read_at = [&](const Form& where) {
        return shared_.inputs.bytes_at(indexer_,
                                       shared_.inversion.setting.buffers[touch.object()].array.value_or(0),
                                       where, touch.bytes(), shared_.sweep.element_bytes);
    };
    const auto has_only_ids = [this](const Form& form) {
        return trace_.id_atoms.empty() || form.is_older_than(trace_.id_atoms.back() + 1);
    };
    for (const Term& term : place.terms) {
        const std::optional<Unknown::Choice>& choice = trace_.unknowns[term.atom].choice;
        if (!choice || term.factor != touch.bytes() || !has_only_ids(choice->yes) ||
            !has_only_ids(choice->no))
            continue;
        const Form rest = place - Form::of(term.atom) * term.factor;
        const ir::Value yes = read_at(rest + choice->yes * term.factor);
        return builder().select(now(choice->condition), yes, read_at(rest + choice->no * term.factor));
    }
    return read_at(place);
}

/// One that fails gives some other bytes of the array.
ir::Value ItemWriter::checked_load(const Touch& touch) {
    const Setting::Buffer& buffer = shared_.inversion.setting.buffers[touch.object()];
    const ir::Value offset = now(touch.instruction->operands[0]);
    const ir::Value is_sound = now(touch.instruction->operands[1]);
    const ir::Value last =
        builder().convert(ir::Type::u32, shared_.inputs.number(buffer.size - touch.bytes()));
    const ir::Value signed_offset = builder().convert(ir::Type::i32, offset);
    fault_.unless(builder().both(is_sound, builder().op(Op::less_equal, {offset, last})), touch,
                  builder().select(is_sound, signed_offset, builder().integer(0)));
    const ir::Value place = builder().op(Op::add, {signed_offset, indexer_.value(Form::given(buffer.first))});
    return shared_.inputs.bytes_at(buffer.array.value_or(0), place, touch.bytes());
}

}  // namespace fragpu::compiler::clc::inverted
