// The emitter's rules for statements. jumps.hpp says how labels are sought.
#include <utility>

#include "compiler/clc/lowering/emitter.hpp"

namespace fragpu::compiler::clc::lowering {
namespace {

/// `do { ... } while (0)`, with which macros make one statement of several.
bool runs_once(const Statement& loop) {
    if (loop.kind != Statement::Kind::do_loop || !loop.value) return false;
    const Expression* test = &*loop.value;
    if (test->kind == Expression::Kind::convert) test = test->operands.data();
    return test->kind == Expression::Kind::number && test->number == 0;
}

const Statement* next_in_chain(const Statement& branch) {
    const bool goes_on = branch.statements.size() > 1 && branch.statements[1].kind == Statement::Kind::branch;
    return goes_on ? &branch.statements[1] : nullptr;
}

}  // namespace

using ir::Op;

void Emitter::statement(const Statement& statement) {
    using Kind = Statement::Kind;
    const Level level = deeper(statements_, statement.offset);
    builder_.locate(statement.offset);
    switch (statement.kind) {
        case Kind::block: return block(statement);
        case Kind::expression: return void(value(*statement.value));
        case Kind::declaration: return initialise(*statement.variable);
        case Kind::branch: return branch(statement);
        case Kind::loop:
        case Kind::do_loop: return loop(statement);
        case Kind::selection: return selection(statement);
        case Kind::label: return builder_.store(frame_->sought, builder_.integer(0));
        case Kind::go_to:
            builder_.store(frame_->sought, builder_.integer(frame_->jumps.number_of(statement.label)));
            return builder_.leave(frame_->stretches.at(&frame_->jumps.block_of(statement)));
        case Kind::break_out: return builder_.leave(frame_->broken);
        case Kind::next_turn: return builder_.leave(frame_->continued);
        case Kind::give_back: return give_back(statement);
    }
}

void Emitter::block(const Statement& block) {
    if (!frame_->jumps.repeats(block)) return stretches(block);
    const ir::VariableRef label = ir::new_variable("jumping");
    repeat(label, block.offset, [&] {
        builder_.add({.op = Op::turn, .variable = label});
        stretches(block);
        builder_.leave_if(builder_.opposite(is_seeking()), label);
    });
}

/// A new *stretch* starts at each statement that a jump enters. It is skipped or left as a whole.
void Emitter::stretches(const Statement& block) {
    const Jumps& jumps = frame_->jumps;
    bool may_seek = jumps.repeats(block) || jumps.entries_of(block);
    for (std::span<const Statement> rest = block.statements; !rest.empty(); may_seek = true) {
        std::size_t count = 1;
        while (count < rest.size() && !jumps.entries_of(rest[count])) ++count;
        const auto run_all = [&] {
            for (const Statement& each : rest.first(count)) statement(each);
        };
        if (!may_seek && count == rest.size()) return run_all();

        ir::Value runs = may_seek ? builder_.opposite(is_seeking()) : builder_.boolean(true);
        if (const std::optional<ir::Range> entries = jumps.entries_of(rest[0]))
            runs = builder_.either(runs, seeks(*entries));
        const ir::VariableRef label = frame_->stretches[&block] = ir::new_variable("jumped");
        when(runs, [&] { builder_.region(label, builder_.capture(run_all)); });
        rest = rest.subspan(count);
    }
}

/// A chain of `else if` is a row of branches that each leave it, so that its length is not a depth.
void Emitter::branch(const Statement& branch) {
    const auto otherwise = [this](const Statement& link) {
        if (link.statements.size() > 1) statement(link.statements[1]);
    };
    if (next_in_chain(branch) == nullptr)
        return either(
            takes_first(branch), [&] { statement(branch.statements[0]); }, [&] { otherwise(branch); });

    const ir::VariableRef label = ir::new_variable("chosen");
    builder_.region(label, builder_.capture([&] {
        for (const Statement* link = &branch;; link = next_in_chain(*link)) {
            const ir::Value holds = takes_first(*link);
            if (holds->is(1)) return statement(link->statements[0]);
            when(holds, [&] {
                statement(link->statements[0]);
                builder_.leave(label);
            });
            if (next_in_chain(*link) == nullptr) return otherwise(*link);
        }
    }));
}

ir::Value Emitter::takes_first(const Statement& branch) {
    if (!frame_->jumps.entries_of(branch)) return condition(*branch.value);
    const ir::VariableRef holds = ir::new_variable("holds");
    const std::optional<ir::Range> entries = frame_->jumps.entries_of(branch.statements[0]);
    builder_.store(holds, entries ? seeks(*entries) : builder_.boolean(false));
    unless_entered(branch, [&] { builder_.store(holds, condition(*branch.value)); });
    return builder_.load(holds);
}

/// The test comes before the turn and the step after it, where analysis/counters looks for them.
void Emitter::loop(const Statement& loop) {
    const ir::VariableRef label = ir::new_variable("loop");
    const ir::VariableRef outer_broken = std::exchange(frame_->broken, label);
    const ir::VariableRef outer_continued = std::exchange(frame_->continued, ir::new_variable("continued"));
    const Action test = [&] {
        if (loop.value) builder_.leave_if(builder_.opposite(condition(*loop.value)), label);
    };
    const auto body = [&] {
        ir::Block code = builder_.capture([&] { statement(loop.statements[0]); });
        builder_.region(frame_->continued, std::move(code));
    };
    if (runs_once(loop)) {
        builder_.region(label, builder_.capture(body));
    } else {
        repeat(label, loop.offset, [&] {
            if (loop.kind == Statement::Kind::loop) unless_entered(loop, test);
            builder_.locate(loop.offset);
            builder_.add({.op = Op::turn, .variable = label});
            body();
            if (loop.step) value(*loop.step);
            if (loop.kind == Statement::Kind::do_loop) test();
        });
    }
    frame_->broken = outer_broken;
    frame_->continued = outer_continued;
}

void Emitter::repeat(const ir::VariableRef& label, std::size_t offset, const Action& turn) {
    const Level level = deeper(loops_, offset);
    ir::Block body = builder_.capture(turn);
    builder_.locate(offset);
    builder_.loop(label, std::move(body));
}

void Emitter::selection(const Statement& selection) {
    const Action choose_label = [&] {
        const Number selector = value(*selection.value)[0];
        const auto label_of = [&](const Statement::Case& each) {
            return builder_.integer(frame_->jumps.number_of(each.label));
        };
        ir::Value sought = builder_.integer(0);
        for (const Statement::Case& each : selection.cases) {
            if (!each.number) sought = label_of(each);
        }
        for (const Statement::Case& each : selection.cases) {
            if (!each.number) continue;
            const Number wanted = numbers_.constant(selector.type, *each.number);
            const ir::Value matches = numbers_.binary(Operator::equal, selector, wanted).low;
            sought = builder_.select(matches, label_of(each), sought);
        }
        builder_.store(frame_->sought, sought);
    };
    unless_entered(selection, choose_label);

    const ir::VariableRef label = ir::new_variable("switched");
    const ir::VariableRef outer = std::exchange(frame_->broken, label);
    when(is_seeking(),
         [&] { builder_.region(label, builder_.capture([&] { statement(selection.statements[0]); })); });
    frame_->broken = outer;
}

void Emitter::give_back(const Statement& give_back) {
    if (give_back.value && is_aggregate(give_back.value->type)) {
        evaluate_into(frame_->destination, *give_back.value);
    } else if (give_back.value) {
        frame_->result.store(builder_, value(*give_back.value));
    }
    builder_.leave(frame_->returned);
}

/// A side that cannot run is not made at all.
void Emitter::either(ir::Value condition, const Action& yes, const Action& no) {
    if (condition->is_constant()) return condition->is(1) ? yes() : no();
    ir::Block first = builder_.capture(yes);
    builder_.branch(condition, std::move(first), builder_.capture(no));
}

void Emitter::when(ir::Value condition, const Action& action) {
    either(condition, action, [] {});
}

/// Skips the action when a jump is entering the statement.
void Emitter::unless_entered(const Statement& statement, const Action& action) {
    if (!frame_->jumps.entries_of(statement)) return action();
    when(builder_.opposite(is_seeking()), action);
}

ir::Value Emitter::seeks(ir::Range labels) {
    const ir::Value sought = builder_.load(frame_->sought);
    const ir::Value first = builder_.integer(labels.least);
    if (labels.least == labels.most) return builder_.op(Op::equal, {sought, first});
    return builder_.inside(builder_.op(Op::subtract, {sought, first}),
                           builder_.integer(labels.most - labels.least + 1));
}

ir::Value Emitter::is_seeking() { return builder_.opposite(seeks({0, 0})); }

}  // namespace fragpu::compiler::clc::lowering
