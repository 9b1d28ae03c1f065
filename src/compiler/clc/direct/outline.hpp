// What the direct plan knows of a kernel before any launch.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <unordered_map>
#include <vector>

#include "compiler/clc/declined.hpp"
#include "compiler/clc/entry.hpp"
#include "compiler/clc/uniformity.hpp"
#include "compiler/clc/uses.hpp"

namespace fragpu::compiler::clc::direct {

/// An instruction at which a work-item can fail, so that it may need a *guard*:
///
///     an access or a check                 is tested
///     a loop                               burns fuel, so that it can be stopped
///     a branch that may steer a barrier    is put to a vote of the group, which stops unless all agree
struct Site {
    ir::Value code = nullptr;

    /// How a branch's condition varies, or the number of a loop's turns. A loop with a barrier has the same
    /// number for a whole group, once the group has voted.
    Varies varies = Varies::never;
    Varies reach = Varies::never;  ///< Of a branch, as Uniformity::reach_of() has it.

    /// Of a branch: a barrier that is sure to come next if the condition is `waits_if`. Without one, it may
    /// be no fault that the items disagree.
    ir::Value barrier = nullptr;
    bool waits_if = true;

    bool polls = false;  ///< Of a loop: it looks at what other items are changing.
    bool waits = false;  ///< It polls, and may get nowhere until one of them has.
};

/// For each site, whether it has a guard.
using Guards = std::vector<bool>;

struct Outline {
    explicit Outline(const Entry& entry);

    std::vector<Site> sites;
    std::unordered_map<ir::Value, std::size_t> site_numbers;
    std::vector<Use> objects;

    bool has_barriers = false;
    /// If not, its items may be put in groups of any shape.
    bool needs_groups = false;
    std::array<bool, 3> reads_global_id{};

    std::optional<Declined> declined;
};

}  // namespace fragpu::compiler::clc::direct
