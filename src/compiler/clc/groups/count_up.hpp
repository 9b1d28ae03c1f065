#pragma once

#include <cstddef>

#include "compiler/ir/builder.hpp"

namespace fragpu::compiler::clc::groups {

/// Adds `for (int at = first; at < end; at += step) write_turn(at)`, located at `place`.
template <class WriteTurn>
void count_up(ir::Builder& builder, ir::Value first, ir::Value end, ir::Value step, std::size_t place,
              const WriteTurn& write_turn) {
    const ir::VariableRef label = ir::new_variable("counting");
    const ir::VariableRef counter = ir::new_variable("at", ir::Type::i32);
    builder.store(counter, first);
    const ir::Block body = builder.capture([&] {
        const ir::Value at = builder.load(counter);
        builder.leave_if(builder.op(ir::Op::less_equal, {end, at}), label);
        write_turn(at);
        builder.store(counter, builder.op(ir::Op::add, {at, step}));
    });
    builder.locate(place);
    builder.loop(label, body);
}

}  // namespace fragpu::compiler::clc::groups
