// The part of ItemWriter that is about loops.
#include <algorithm>
#include <set>
#include <span>

#include "compiler/clc/inverted/item_writer.hpp"

namespace fragpu::compiler::clc::inverted {

using ir::Op;

void ItemWriter::write_loop(const ir::Instruction& loop) {
    const Trace::Loop& known = trace_.loops.at(&loop);
    for (const auto& [cell, atom] : known.starts)
        indexer_.name(Form::of(atom), builder().convert(ir::Type::i32, builder().load(cell)));
    const std::set<OwnStores::Piece> certain = stores_.certain();
    open_loops_.push_back({ir::new_variable("loop")});
    const bool is_on_lattice = shared_.sweep.lattice().has_loop(&loop);
    if (is_on_lattice && !shared_.sweep.replays(&loop)) {
        write_lone_turn(loop, known);
    } else {
        shared_.loops[open_loops_.back().label.get()] = &loop;
        const std::optional<EvenLoop> even = is_on_lattice ? std::nullopt : even_loop_for(trace_, loop);
        even ? write_even_turns(loop, known, *even) : write_turns(loop, known);
    }
    if (open_loops_.back().is_left) stores_.certain() = certain;
    open_loops_.pop_back();
}

void ItemWriter::write_lone_turn(const ir::Instruction& loop, const Trace::Loop& known) {
    const ir::VariableRef label = open_loops_.back().label;
    set_cells(known.counters);
    builder().region(label, builder().capture([&] {
        for (const Form& invariant : known.invariants) {
            if (is_certain({std::vector{invariant}})) continue;
            open_loops_.back().is_left = true;
            builder().leave_if(builder().op(Op::less, {indexer_.value(invariant), builder().integer(0)}),
                               label);
        }
        rewrite_all(loop.blocks[0]);
    }));
    set_cells(known.results);
}

/// Indices need the number of the turn, which the loop's own counter may give.
void ItemWriter::write_turns(const ir::Instruction& loop, const Trace::Loop& known) {
    const ir::VariableRef label = open_loops_.back().label;
    const Form turn = known.turn ? Form::of(*known.turn) : Form();
    const ir::Value owners = shared_.sweep.replays(&loop) ? indexer_.value(turn) : nullptr;
    indexer_.forget(&loop);
    const auto own = std::ranges::find_if(known.counters,
                                          [&](const auto& each) { return each.second.terms == turn.terms; });
    const bool needs_counter = known.turn && own == known.counters.end();
    const ir::VariableRef counter = ir::new_variable("turn", ir::Type::i32);
    if (needs_counter) builder().store(counter, builder().integer(0));
    const ir::Value outer = is_owners_turn_;
    builder().loop(label, builder().capture([&] {
        const ir::Value count = known.turn ? builder().load(needs_counter ? counter : own->first) : nullptr;
        if (known.turn)
            indexer_.name(needs_counter ? turn : own->second, builder().convert(ir::Type::i32, count));
        if (owners != nullptr)
            is_owners_turn_ = builder().both(outer, builder().op(Op::equal, {indexer_.value(turn), owners}));
        begin_turn(loop);
        rewrite_all(loop.blocks[0]);
        if (needs_counter) builder().store(counter, builder().op(Op::add, {count, builder().integer(1)}));
    }));
    is_owners_turn_ = outer;
}

/// The loop's test becomes a guard.
void ItemWriter::write_even_turns(const ir::Instruction& loop, const Trace::Loop& known,
                                  const EvenLoop& even) {
    const ir::VariableRef label = open_loops_.back().label;
    open_loops_.back().is_left = true;
    const std::span<const ir::Instruction* const> body = loop.blocks[0];
    const auto test = static_cast<std::size_t>(std::ranges::find(body, known.only_test) - body.begin());
    indexer_.replace(known.turn.value_or(0), even.own_turn);
    const ir::VariableRef counter = ir::new_variable("turn", ir::Type::i32);
    builder().store(counter, builder().integer(0));
    builder().loop(label, builder().capture([&] {
        const ir::Value count = builder().load(counter);
        builder().leave_if(builder().op(Op::less_equal, {shared_.inputs.number(even.turns), count}), label);
        indexer_.name(Form::of(even.turn), count);
        set_cells(known.counters);
        begin_turn(loop);
        rewrite_all(body.first(test));
        ir::Value runs = builder().boolean(true);
        for (const Form& guard : even.guards)
            runs = builder().both(
                runs, builder().op(Op::less_equal, {builder().integer(0), indexer_.value(guard)}));
        write_if(runs, body.subspan(test + 1));
        builder().store(counter, builder().op(Op::add, {count, builder().integer(1)}));
    }));
    set_cells(known.results);
}

/// Code that only reads and sets single cells runs in any case, as choices cost a tile less than masks.
void ItemWriter::write_if(ir::Value condition, std::span<const ir::Instruction* const> code) {
    const auto is_plain = [this](ir::Value each) {
        if (each->op == Op::memory_load) return touches_.at(each)->place.has_value();
        if (each->op == Op::load || each->op == Op::store) return each->variable->length == 0;
        return is_pure(each->op) || each->op == Op::turn;
    };
    if (!std::ranges::all_of(code, is_plain)) return builder().branch(condition, rewritten(code));
    for (const ir::Value each : code) {
        if (each->op == Op::store) {
            builder().store_if(condition, each->variable, now(each->operands[0]));
        } else {
            visit(*each);
        }
    }
}

/// What the last turn stored on this loop's lattices is somewhere else.
void ItemWriter::begin_turn(const ir::Instruction& loop) {
    for (const Cluster& cluster : shared_.inversion.clusters) {
        if (!cluster.lattice.has_loop(&loop)) continue;
        if (!cluster.next_loads.empty()) last_turns_.take(cluster, stores_);
        stores_.forget(cluster);
    }
}

void ItemWriter::set_cells(const std::vector<std::pair<ir::VariableRef, Form>>& cells) {
    for (const auto& [cell, form] : cells) builder().store(cell, value_of(form, cell->type));
}

}  // namespace fragpu::compiler::clc::inverted
