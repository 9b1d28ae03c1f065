// The ordered list of passes from a kernel's tree to its Entry.
#include "compiler/clc/front_end.hpp"
#include "compiler/clc/lowering/costs.hpp"
#include "compiler/clc/lowering/emitter.hpp"
#include "compiler/clc/lowering/resolve.hpp"
#include "compiler/clc/lowering/unread.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler::clc {
namespace {

/// A loop's counter can only be found once values have been propagated.
ir::Function simplified(const ir::Function& function) {
    constexpr std::size_t most_turns = 8;
    const ir::Function code = propagate(function, flattening);
    return drop_dead_code(contains(code.body, ir::Op::loop) ? propagate(code, unrolling(most_turns)) : code);
}

bool has_private_memory(const ir::Function& function) {
    bool found = false;
    walk(function.body, [&found](const ir::Instruction& each) {
        found = found || lowering::open_space_of(each) == Space::private_memory;
    });
    return found;
}

/// What one object held may be the index into another, or a loop's bound.
ir::Function with_fewer_rows(ir::Function code) {
    constexpr int most_rounds = 4;
    for (int round = 0; round < most_rounds; ++round) {
        const std::optional<ir::Function> split = simplify_rows(code);
        if (!split) break;
        code = simplified(*split);
    }
    return code;
}

}  // namespace

Entry lower(const Unit& unit, const Function& kernel, Library& library) {
    using lowering::Spaces;
    Entry entry;
    lowering::Objects objects(unit.source, entry);
    ir::Function code =
        simplified(remove_jumps(lowering::Emitter(unit, kernel, library, objects, entry).run()));
    if (has_private_memory(code)) {
        code = drop_unread_values(code, Space::private_memory, objects);
        code = with_fewer_rows(resolve_pointers(code, Spaces::private_memory, unit.source, objects, entry));
    }
    code = drop_unread_values(code, Space::local, objects);
    code = resolve_pointers(code, Spaces::others, unit.source, objects, entry);
    entry.code = drop_dead_code(propagate(code, flattening));
    entry.private_bytes = objects.private_bytes_in(entry.code);
    return entry;
}

}  // namespace fragpu::compiler::clc
