// Which parts of a kernel are the same for all the items of a launch, or of a work-group.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>

#include "compiler/clc/entry.hpp"

namespace fragpu::compiler::clc {

/// What something may differ with. They are in order, so std::max joins them.
enum class Varies : std::uint8_t {
    never,     ///< It follows from the launch's arguments alone, so the host can work it out.
    by_group,  ///< It also needs the group's id, or memory.
    by_item,
};

struct Assumptions {
    /// The axes along which a group has only one item.
    std::array<bool, 3> is_flat{};

    /// Then items that load from one address get one value. Otherwise, and for a volatile load, that is
    /// believed only of an object that the kernel does not write.
    bool has_no_races = true;
};

/// It speaks of the entry's own instructions, so the entry must outlive it.
class Uniformity {
public:
    explicit Uniformity(const Entry& entry, const Assumptions& assumptions = {});

    /// Of a value: among the items that compute it, in the same turn of each loop around it. So a counter
    /// can be uniform inside a branch that only some items take; reach_of() tells.
    /// Of a branch: which side those that reach it take. Of a loop: when and where they leave it.
    Varies of(ir::Value instruction) const;

    /// Of all that a variable ever holds. Unless that is by_item, one copy can serve a whole group.
    Varies of(const ir::Variable& variable) const;

    /// Whether, and how often, an instruction is run: the most that a branch or a loop around it varies.
    Varies reach_of(ir::Value instruction) const;

    /// Whether all the items of a group run it together, and get the same.
    bool is_shared(ir::Value instruction) const {
        return of(instruction) != Varies::by_item && reach_of(instruction) != Varies::by_item;
    }

    /// The place in the source of the first barrier that only some items of a group might reach. Nothing if
    /// every barrier is sure to be reached by all of them together.
    std::optional<std::size_t> doubtful_barrier() const { return doubtful_barrier_; }

private:
    class Finder;

    struct Found {
        Varies value = Varies::never, reach = Varies::never;
    };

    Assumptions assumptions_;
    std::unordered_map<ir::Value, Found> instructions_;
    std::unordered_map<const ir::Variable*, Varies> variables_;
    std::optional<std::size_t> doubtful_barrier_;
};

/// Whether the instruction may leave the loop that it is in.
bool may_leave(ir::Value each);

}  // namespace fragpu::compiler::clc
