#pragma once

#include <cstddef>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/clc/entry.hpp"

namespace fragpu::compiler::clc::inverted {

/// What is true of a kernel's code at every launch.
struct Outline {
    struct Loop {
        std::vector<ir::VariableRef> stored{};   ///< The variables that it changes,
        std::vector<ir::VariableRef> carried{};  ///< those of them that its next turn may need,
        std::vector<ir::VariableRef> given{};    ///< and those that what follows it may need.
    };

    explicit Outline(const ir::Function& function);

    ir::Function code;
    ir::Values arguments{};  ///< Those that it uses.
    std::unordered_map<ir::Value, Loop> loops{};

    /// The integers and booleans that decide which memory is touched, and the single cells that they pass
    /// through. Only these are worked out at a launch.
    std::unordered_set<ir::Value> steering{};
    std::unordered_set<const ir::Variable*> steering_cells{};
};

/// The ways to see an entry that are worth a try: as it is, and with its short loops unrolled. Throws
/// Declined if no launch of it can be inverted.
std::vector<Outline> outlines_of(const Entry& entry);

/// Whether an argument of an entry is one of the three kinds of id.
constexpr bool is_id(std::size_t argument) { return argument < Entry::argument_of(Query::global_size); }

}  // namespace fragpu::compiler::clc::inverted
