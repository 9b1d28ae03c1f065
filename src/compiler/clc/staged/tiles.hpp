// What local memory holds at each place in a kernel, as the stores that have been made so far.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "compiler/clc/staged/reader.hpp"
#include "compiler/clc/staged/staging.hpp"

namespace fragpu::compiler::clc::staged {

/// Thrown where the values of these arguments of the entry would let the host go on.
struct ArgumentsWanted {
    std::vector<std::size_t> places;
};

/// Where in the kernel an item is.
struct Position {
    /// A loop that has no barrier, so that each item takes its own turns.
    struct Loop {
        std::size_t index = 0;
        ir::Value goes_on = nullptr;  ///< Whether a turn reaches its end.

        bool operator==(const Loop&) const = default;
    };

    ir::Values path{};          ///< The conditions that it has met.
    std::vector<Loop> loops{};  ///< The outermost first.
    std::size_t phase = 0;      ///< How many barriers stand before it in the code.

    bool operator==(const Position&) const = default;
};

/// A load or a store of local memory, with terms for its operands.
struct LocalAccess {
    ir::Value instruction = nullptr;
    ir::Value offset = nullptr, is_sound = nullptr;
    ir::Value value = nullptr;  ///< Of a store.
    Position position{};

    std::size_t object() const { return Access::of(*instruction).object; }
    std::size_t bytes() const { return Access::of(*instruction).bytes; }
};

struct Recomputation {
    ir::Value value = nullptr;
    ir::Value premise = nullptr;  ///< It is only right where this holds.

    /// The host could not enumerate the read. The terms are of the cell, which may be outside the object.
    bool is_by_cell = false;
};

/// Its functions throw Declined or ArgumentsWanted.
class Tiles {
public:
    Tiles(Terms& terms, const Assumptions& assumed) : terms_(terms), assumed_(assumed) {}

    void store(LocalAccess store);
    Recomputation read(const LocalAccess& read);

    /// From here on, the object's cells hold what some turn of a loop has left.
    void spoil(std::size_t object) { layers_.push_back({object, std::nullopt, Points(terms_)}); }

    /// A point in time, for the next two.
    std::size_t mark() const { return layers_.size(); }
    void forget_since(std::size_t mark);

    /// Throws Declined unless, of the stores since a mark in the loop with that index, the later in the code
    /// is also the last to write each cell.
    void require_order(std::size_t mark, std::size_t index, std::size_t place);

    /// Makes one of each pair of stores, if the sides of a branch, which began at those marks, store in the
    /// same cells. Its condition is at `depth` in their paths.
    void merge_sides(std::size_t yes, std::size_t no, std::size_t depth);

private:
    struct Layer {
        std::size_t object;
        std::optional<LocalAccess> store;  ///< None for what is spoilt.
        Points points;
        ir::Values guards{};                 ///< What the host cannot tell of whether a point stores.
        std::vector<std::size_t> writers{};  ///< For each cell, the last point that may, or else `nobody`.
    };

    static constexpr std::size_t nobody = SIZE_MAX;

    std::size_t cells_of(const LocalAccess& access) const;
    ir::Value cell_of(const LocalAccess& access);
    void want_arguments_of(const ir::Values& terms);
    std::optional<Points> points_of(const LocalAccess& access, Uses indices);
    Uses indices_behind(const LocalAccess& read);
    std::vector<Piece> pieces_of(const LocalAccess& read, Reader& reader, Subset subset, std::size_t layers);

    Terms& terms_;
    const Assumptions& assumed_;
    std::vector<Layer> layers_;  // In the order of the code.
};

}  // namespace fragpu::compiler::clc::staged
