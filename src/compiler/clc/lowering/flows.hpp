#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <set>
#include <unordered_map>

#include "compiler/clc/lowering/objects.hpp"

namespace fragpu::compiler::clc::lowering {

/// Finds which objects can reach each use of a pointer, in code whose pointers are open. It takes no heed of
/// the order of stores. An address is of the objects whose addresses it is computed from, and what is read
/// from memory may be anything that is stored there.
class Flows {
public:
    using Set = std::set<std::size_t>;

    Flows(const ir::Function& function, const Objects& objects);

    /// For a pointer's object. Objects::null stands also for all that are not in the space.
    Set of_object(ir::Value object, Space space) { return within(reaching(object, false), space); }

    /// The same for the object that is at an address.
    Set of_address(ir::Value address, Space space) { return within(reaching(address, true), space); }

    /// The objects among which only an address decides, somewhere in the code.
    const Set& rivals(Space space) { return rivals_[space]; }

private:
    struct Search;

    const Set& reaching(ir::Value value, bool is_address);
    void trace(ir::Value value, bool is_address, Search& search);
    Set within(const Set& found, Space space) const;

    const Objects& objects_;
    std::unordered_map<const ir::Variable*, ir::Values> stored_;
    ir::Values in_memory_;  // What open accesses write.
    ir::Values addressed_;  // The objects of all open addresses.
    Set in_tables_{Objects::null};
    std::map<Space, Set> rivals_;
    std::size_t steps_ = 0;

    /// For objects and then for addresses: by the value, or for a load by its variable.
    std::array<std::unordered_map<const void*, Set>, 2> known_;
};

}  // namespace fragpu::compiler::clc::lowering
