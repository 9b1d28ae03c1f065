#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/clc/staged/results.hpp"

namespace fragpu::compiler::clc::staged {

/// Says how to make the code of any of an item's results from that of its first.
struct Likeness {
    /// For each instruction that the first result needs, those that play its part in each result.
    std::unordered_map<ir::Value, ir::Values> peers{};

    /// By instruction and place, the operands that move with the result: their step for each digit.
    std::map<std::pair<ir::Value, std::size_t>, std::vector<Polynomial>> steps{};
};

/// Whether an operand is the flag that says that an access has not wrapped.
inline bool is_soundness(const ir::Instruction& user, std::size_t place) {
    return place == 1 && (user.op == ir::Op::memory_load || user.op == ir::Op::memory_store);
}

/// Nothing if the results differ in any other way, or if one may load what another has stored. It takes for
/// granted that no two are in one place, and that no access is a fault.
std::optional<Likeness> likeness_of(const ir::Function& code, const Assumptions& assumed,
                                    const Results& results, Words& words);

}  // namespace fragpu::compiler::clc::staged
