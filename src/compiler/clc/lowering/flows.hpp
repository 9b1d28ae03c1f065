#pragma once

#include <cstddef>
#include <set>
#include <unordered_map>

#include "compiler/clc/lowering/objects.hpp"

namespace fragpu::compiler::clc::lowering {

/// Finds which objects can reach each use of a pointer, in code whose pointers are open. It takes no heed of
/// the order of stores. A pointer that has been in memory can be to any object whose address is ever taken.
class Flows {
public:
    using Set = std::set<std::size_t>;

    Flows(const ir::Function& function, const Objects& objects);

    /// For a pointer's object. Objects::null stands also for all that are not in the space.
    Set of_object(ir::Value object, Space space) { return within(reaching(object, false), space); }

    /// The same for the object that is at an address.
    Set of_address(ir::Value address, Space space) { return within(reaching(address, true), space); }

private:
    const Set& reaching(ir::Value value, bool is_address);
    Set within(const Set& found, Space space) const;

    const Objects& objects_;
    std::unordered_map<const ir::Variable*, ir::Values> stored_;  // In each single cell.
    ir::Values addressed_;                                        // The objects of all open addresses.
    Set in_tables_{Objects::null};
    std::unordered_map<const void*, Set> known_;  // By the value, or for a load by its variable.
};

}  // namespace fragpu::compiler::clc::lowering
