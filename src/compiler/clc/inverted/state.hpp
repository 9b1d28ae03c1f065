#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "compiler/clc/inverted/integers.hpp"

namespace fragpu::compiler::clc::inverted {

/// What is known at one place in a kernel.
struct State {
    struct Cell {
        std::optional<Form> form{};
        ir::Range range{};  ///< If it has no form.
    };

    Context context = nowhere;
    std::map<const ir::Variable*, Cell> cells{};
};

/// What is known where two ways meet, at the end of a statement. Either may be `nowhere`. The atoms from
/// `first_inner` on were made inside the statement, and cannot be named after it. The context is left to the
/// caller.
State merged(Unknowns& unknowns, const State& a, const State& b, Atom first_inner);

/// Puts a number in the place of an atom, in every cell.
void settle(State& state, Atom atom, std::int64_t number);

}  // namespace fragpu::compiler::clc::inverted
