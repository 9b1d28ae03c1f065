// What is compiled into a shader of the direct plan.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "compiler/clc/direct/outline.hpp"

namespace fragpu::compiler::clc::direct {

/// A storage buffer, or an array in shared memory.
struct Memory {
    Use usage{};
    std::size_t shared_bytes = 0;  ///< 0 for a buffer.

    bool is_shared() const { return shared_bytes > 0; }

    /// Then it is an array of `uvec4`, so that a driver can join the accesses to one.
    bool is_wide() const { return usage.knows_lanes; }
};

/// Where the objects of a launch are.
struct Placement {
    struct Place {
        std::optional<std::size_t> memory{};  ///< An object that is empty or unused has none.
        bool is_shifted = false;              ///< It starts further on in its buffer.
        std::size_t shared_bytes = 0;

        bool operator==(const Place&) const = default;
    };

    /// For each of the entry's objects. Memories are numbered from 0, and those that are buffers come first.
    std::vector<Place> places{};

    std::vector<Memory> memories(const Outline& outline) const;

    /// Whether an object that the kernel only reads can be written under another name.
    bool has_aliases(const Outline& outline) const;

    bool operator==(const Placement&) const = default;
};

/// Without the votes in which a group is sure to agree.
Guards needed_guards(Guards guards, const Outline& outline, const Placement& placement);

using GroupShape = std::array<std::size_t, 3>;

struct Variant {
    Placement placement{};
    GroupShape group{};  ///< The launch's own, if the kernel needs_groups.
    Guards guards{};
    bool has_canary = false;  ///< It reports a loop that the driver has cut. It is only for trials.

    bool has_record() const;
    bool operator==(const Variant&) const = default;
};

/// The words of a shader's uniforms that follow the entry's arguments.
enum class Setting : std::uint8_t {
    fuel,        ///< How many turns an item may take in the loops that have guards. UINT32_MAX has no end.
    first_byte,  ///< Of each object, in its buffer.
};

/// The most turns that an item may take in one dispatch. With a load in each they last about a second. NVIDIA
/// resets every context on a GPU if one group keeps another process waiting for some four seconds.
inline constexpr std::uint32_t most_turns = 1U << 24U;

/// The fuel that one turn burns in a loop that polls. Such turns are slow, and few are needed.
inline constexpr std::uint32_t fuel_for_polling = 64;

}  // namespace fragpu::compiler::clc::direct
