// Finds where a work-item may have to stop, and what each load must do to see the item's own stores.
#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/clc/general/protocol.hpp"
#include "compiler/clc/uses.hpp"

namespace fragpu::compiler::clc::general {

enum class Reading : std::uint8_t {
    direct,   ///< The log has nothing for its memory.
    logged,   ///< It looks in the log, which is no longer than a page.
    paged,    ///< It looks in the newest page, and pauses if an older one may have its address.
    guarded,  ///< It pauses if the log may have its address, since sizes differ or there are atomics.
    polling,  ///< It is volatile: it pauses if the log has anything, or if it is the last such load again.
    remote,   ///< The host does it.
};

struct Stops {
    /// The places inside an instruction, its own included.
    struct Span {
        std::uint32_t first = 0, last = 0;
    };

    /// How the kernel uses one array, or one object in local memory.
    struct Memory : Use {
        bool is_watched = false;  ///< A load asks between which addresses it has been written.
    };

    /// For each instruction that can stop or has one inside it. Places are numbered in the order of the
    /// code, from 1. A loop's own is the start of its turns.
    std::unordered_map<ir::Value, Span> spans{};
    std::vector<ir::Value> places{nullptr};
    std::unordered_set<ir::Value> certain{};  ///< Those at which no pass can go on.

    std::unordered_map<ir::Value, Reading> readings{};
    std::unordered_set<ir::Value> answered{};  ///< The atomics whose results are used.
    std::unordered_set<ir::Value> repeated{};  ///< Stores to plain memory, at one address in all turns.
    std::vector<Memory> memories{};            ///< By Variant::Place::memory.

    /// The loops in which items could come to one barrier in different turns.
    std::vector<ir::Value> counted{};

    std::size_t most_entries = 0;   ///< That one pass makes, or `unbounded`.
    std::size_t least_entries = 1;  ///< That a page must hold for Reading::logged.

    static constexpr std::size_t unbounded = SIZE_MAX / 2;

    bool has_places() const { return places.size() > 1; }
};

/// A page can have up to `page_entries`.
Stops find_stops(const Entry& entry, const Variant& variant, std::size_t page_entries);

/// How many entries the code makes if each instruction runs once, leaving out those that are remote reads.
std::size_t own_entries(const ir::Instruction& each);
std::size_t entries_in(const ir::Block& code);

}  // namespace fragpu::compiler::clc::general
