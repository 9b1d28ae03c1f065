// Says in the terms of one read of local memory what other work-items worked out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "compiler/clc/staged/points.hpp"

namespace fragpu::compiler::clc::staged {

/// What a read gives at some of its points.
struct Piece {
    Subset subset{};
    ir::Value value = nullptr;    ///< Null if the cells hold what an earlier turn left.
    ir::Value premise = nullptr;  ///< It is only right where this holds.
};

class Reader {
public:
    /// `cell` says which cell is read at each point. It counts accesses from the object's start.
    Reader(Terms& terms, Points points, ir::Value offset, ir::Value cell, std::size_t place);

    const Points& points() const { return points_; }
    std::size_t cell(std::size_t point) const { return static_cast<std::size_t>(cells_[point]); }

    /// The term that is, at each `subset[i]`, what `term` is at the point `sources[i]` of the writers.
    ir::Value carried(ir::Value term, Points& writers, const Subset& sources, const Subset& subset);

    /// One piece for all the points of these, which have none in common.
    Piece joined(std::vector<Piece> pieces);

private:
    struct Carrying;

    ir::Value carried(ir::Value term, Carrying& carrying);
    ir::Value carried_sum(ir::Value word, Carrying& carrying);
    ir::Value affine(const Subset& subset, const Column& wanted, std::size_t features);
    ir::Value looked_up(const Subset& subset, const Column& wanted);
    Substitution relations_in(const Subset& subset);
    ir::Values spellings_of(const Piece& piece, const Piece& other, const Substitution& there);
    bool absorbs(Piece& piece, Piece& other);
    ir::Value test_for(const Subset& subset, const Subset& others);

    Terms& terms_;
    Points points_;
    ir::Value cell_;
    Column cells_;
    ir::Values features_;  // The indices, and then the other atoms of the offset.
    std::size_t place_;
};

}  // namespace fragpu::compiler::clc::staged
