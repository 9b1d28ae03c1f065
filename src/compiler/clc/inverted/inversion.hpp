// Turns a launch inside out: each element of an array works out which work-item stores it, and runs that
// item.
//
//     outlines_of(entry)            -> Outline     once for a kernel
//     Inversion(outline, setting)                  once for each setting: Trace, Cluster, Window and Sweep
//     element_code(inversion, ...)  -> ElementCode for each sweep. It is a kernel like any other
//
// The host knows a launch's arguments, so it sees each index as a linear form with plain numbers for factors.
// The numbers reach the code as uniforms, and settings that differ only in those give the same code.
// A setting with dials serves a whole run of launches, and its numbers are forms of the dials.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "compiler/clc/channels.hpp"
#include "compiler/clc/inverted/clusters.hpp"
#include "compiler/clc/inverted/windows.hpp"

namespace fragpu::compiler::clc::inverted {

/// One pass over the windows of some arrays, whose elements have the same owners.
struct Sweep {
    std::vector<const Cluster*> clusters{};  ///< Each is of another array.
    std::int64_t element_bytes = 4;
    std::int64_t unit_bytes = 4;  ///< An element has one or more units, and one item stores all of a unit.
    std::int64_t elements = 0;
    Form first{};  ///< The lattice's, with its drift, counted from the window's, or if that `is_column`, the
                   ///< array's.
    bool is_column = false;

    /// An element runs only its owner's turn of these. It *replays* the lattice's other loops: it runs every
    /// turn, and keeps the stores of its owner's.
    ir::Values lone_loops{};

    const Lattice& lattice() const { return clusters[0]->lattice; }
    bool writes(std::size_t array) const;
    bool replays(ir::Value loop) const;
    std::int64_t units_in_element() const { return element_bytes / unit_bytes; }
};

/// Its parts refer to each other and to the outline, so it stays where it is.
struct Inversion {
    /// Throws Declined.
    Inversion(const Outline& of, Setting in);
    Inversion(const Inversion&) = delete;
    Inversion& operator=(const Inversion&) = delete;

    bool is_whole(std::size_t array) const {
        return !windows[array].is_column() && windows[array].size == setting.arrays[array].size;
    }

    /// If one sweep stores a long run of elements, with no gaps, and leaves only a few at its ends: that run.
    std::optional<ir::Range> interior() const;

    const Outline& outline;
    Setting setting;
    Trace trace;
    std::vector<Cluster> clusters;
    std::vector<Window> windows{};  ///< For each array.
    std::vector<Sweep> sweeps{};    ///< Between them, they run each item and turn that may fail.
};

}  // namespace fragpu::compiler::clc::inverted
