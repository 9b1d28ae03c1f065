// What the general plan's shader and its host say to each other.
//
// A fragment runs one work-item for one *pass*: from the *place* where it last stopped until it must stop
// again. Memory does not change during a pass. The item writes a *log* of its stores, atomics and prints,
// which the host carries out, and its *state*, which the host gives back for the next pass.
//
// A fragment can write only a few words, its *window*. So where an item has more to say, several fragments
// run the same pass, and each keeps a different part. Every window starts with the Status:
//
//     window 0        tags, the newest entries of the log, and the state if it fits
//     the next ones   a word that is not used, and part of the state
//     the rest        tags, and a *page* of the log's older entries
//
// An entry is an address and a value, the newest first, and the lowest bits of `tags` are the newest's Tag.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <fragpu/element.hpp>

#include "compiler/clc/entry.hpp"

namespace fragpu::compiler::clc::general {

/// Why a pass ended.
enum class Stop : std::uint8_t {
    pause = 1,  ///< The item can go on as soon as its log has been carried out.
    barrier,
    atomic,  ///< It needs the word that its last entry found.
    read,    ///< The same, to read an array that has no texture unit.
    fault,   ///< In window 0, the next two words are the site and the offset.
    end,
};

struct Status {
    static constexpr unsigned place_bits = 14, stop_bits = 3, entry_bits = 14;
    static constexpr unsigned entries_shift = place_bits + stop_bits;
    static constexpr std::uint32_t last_place = (1U << place_bits) - 1, most_entries = (1U << entry_bits) - 1;
    static constexpr std::uint32_t cut_bit = 1U << 31U;

    std::uint32_t word = 0;

    static constexpr Status of(std::uint32_t place, Stop stop) {
        return {place | static_cast<std::uint32_t>(stop) << place_bits};
    }

    /// The kernel's start is 0.
    std::uint32_t place() const { return word & last_place; }
    Stop stop() const { return static_cast<Stop>(word >> place_bits & ((1U << stop_bits) - 1)); }
    std::uint32_t entries() const { return word >> entries_shift & most_entries; }
    /// The driver has ended a loop early, so the pass is worthless.
    bool was_cut() const { return (word & cut_bit) != 0; }
};

/// What an entry of a log does.
enum class Tag : std::uint8_t {
    operand,  ///< Its value is for the next entry that is not one: a print, or a compare_exchange.
    store_1,
    store_2,
    print,  ///< Its value is the format's number, or `no_format` if the item had failed by then.
    store_4,
    first_atomic,  ///< The others follow, in the order of Atomic.
};

inline constexpr unsigned tag_bits = 4;
inline constexpr std::uint32_t no_format = UINT32_MAX;

constexpr Tag tag_of_store(std::size_t bytes) { return static_cast<Tag>(bytes); }
constexpr Tag tag_of(Atomic operation) {
    return static_cast<Tag>(static_cast<unsigned>(Tag::first_atomic) + static_cast<unsigned>(operation));
}

/// The texel that tells a fragment what to do.
struct Job {
    std::uint32_t item = 0;              ///< Its number in the batch.
    std::uint32_t place_and_window = 0;  ///< The window is above Status::place_bits.
    std::uint32_t answer = 0;            ///< After Stop::atomic or Stop::read.
    std::uint32_t state = 0;             ///< Its first texel, in the texture of the jobs.
};

/// The words that the shader takes after the entry's arguments.
enum class Setting : std::uint8_t {
    jobs,       ///< How many there are.
    first_job,  ///< Its texel.
    is_first,   ///< There are no Jobs: each fragment starts the item of its own number, for window 0.
    fuel,       ///< About how many turns of loops a pass may take.
    log_room,   ///< A loop pauses rather than make more entries.
    group_size,
    local_texels,  ///< Those of one group.
    first_group,   ///< The batch's, along each of three axes.
    /// For each object, its first texel in its array, or in its group's part of local memory.
    first_texel = first_group + 3,
};

/// The greatest Setting::log_room.
inline constexpr std::size_t most_log_room = 256;

/// What is compiled into a shader.
struct Variant {
    struct Place {
        std::size_t memory = 0;                ///< The first object that is in the same array.
        std::optional<std::size_t> texture{};  ///< Without one, the host does the reading.

        bool operator==(const Place&) const = default;
    };
    struct Texture {
        ElementType type = ElementType::uint32;
        bool is_layered = false;

        bool operator==(const Texture&) const = default;
    };

    std::vector<Place> objects{};
    std::vector<Texture> textures{};  ///< The first has the jobs.
    std::size_t window_words = 16;    ///< 4, 8, 12 or 16.
    std::size_t axes = 3;             ///< Along any others there is one work-item.

    bool operator==(const Variant&) const = default;
};

/// Where a shader puts what in its windows.
struct Windows {
    /// The words before a window's entries or state.
    static constexpr std::size_t header = 2;

    /// Some words in a row, which only matter at some places.
    struct Part {
        std::size_t first = 0, count = 0;
        std::uint32_t first_place = 0, last_place = 0;

        bool matters_at(std::uint32_t place) const { return place >= first_place && place <= last_place; }
    };

    std::size_t page_entries = 1;
    std::size_t state_words = 0;  ///< The same in all of a kernel's shaders.

    /// The words of the state that a Job comes with, which fill whole texels, and those that it gives back.
    std::vector<std::size_t> taken{}, given{};
    std::size_t words_in_first = 0;  ///< Of those that are given, after the entries of window 0.
    std::vector<Part> parts{};       ///< The others, in window 1 and on.

    /// Words of the state that count the turns of loops. Items that meet at a barrier must agree on those
    /// that matter there.
    std::vector<Part> turns{};

    /// A pass makes no more entries than these, and Setting::log_room if it `logs_in_loops`.
    std::size_t most_entries = 0;
    bool logs_in_loops = false;
    std::size_t targets = 1;

    std::size_t first_page() const { return 1 + parts.size(); }

    /// The pages of a log before its newest entries.
    std::size_t older_pages(std::size_t entries) const {
        return entries > page_entries ? (entries - 1) / page_entries : 0;
    }

    /// The most that a pass needs.
    std::size_t count(std::size_t log_room) const {
        return first_page() + older_pages(most_entries + (logs_in_loops ? log_room : 0));
    }
};

/// The instructions that can fail. A fault's site is a place among them, counted from 1.
using Sites = std::vector<const ir::Instruction*>;

/// The offset of a fault whose address has wrapped. No object is that large.
inline constexpr std::uint32_t far_outside = 1U << 31U;

}  // namespace fragpu::compiler::clc::general
