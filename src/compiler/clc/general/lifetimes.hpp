// Finds what a work-item must remember when it stops.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/clc/general/stops.hpp"

namespace fragpu::compiler::clc::general {

struct Lifetimes {
    /// A variable, and the first and the last of the places after which its value may be used.
    struct Kept {
        ir::VariableRef variable;
        std::uint32_t first = 0, last = 0;
        bool counts_turns = false;
    };

    /// The operations that only depend on the arguments. Each pass works them out afresh.
    std::unordered_set<ir::Value> fixed{};

    /// The code is cut into *stretches* at each instruction that has places. These variables take the other
    /// values from the stretch that makes them to later ones.
    std::unordered_map<ir::Value, ir::VariableRef> carriers{};

    /// For each of Stops::counted, how many turns it has taken. They are kept too.
    std::unordered_map<ir::Value, ir::VariableRef> turns{};

    /// In the order of their first places.
    std::vector<Kept> kept{};
};

Lifetimes find_lifetimes(const ir::Function& code, const Stops& stops);

}  // namespace fragpu::compiler::clc::general
