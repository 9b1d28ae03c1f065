#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "compiler/clc/inverted/inversion.hpp"
#include "compiler/ir/builder.hpp"

namespace fragpu::compiler::clc::inverted {

/// Keeps in variables what one item has stored in its clusters. Places count bytes from a cluster's first.
class OwnStores {
public:
    using Piece = std::pair<const Cluster*, std::int64_t>;

    /// Starts with nothing stored, for the clusters that the sweep writes or that are loaded from.
    OwnStores(ir::Builder& builder, const Inversion& inversion, const Sweep& sweep);

    void store(const Cluster& cluster, std::int64_t place, std::int64_t bytes, ir::Value word);

    /// At the start of a turn of one of its lattice's loops, where none of its pieces is certain.
    void forget(const Cluster& cluster);

    /// Takes over what the other has of a cluster. None of its pieces is certain here.
    void take(const Cluster& cluster, const OwnStores& other);

    /// `old` gives those bytes as they were, and is called only if some may not have been stored.
    ir::Value load(const Cluster& cluster, std::int64_t place, std::int64_t bytes,
                   const std::function<ir::Value()>& old);

    /// The pieces that are stored on every way to the builder's place. Whoever writes branches and loops
    /// takes out those that are not.
    std::set<Piece>& certain() { return certain_; }

private:
    struct Cells {
        ir::VariableRef value, is_stored;
    };

    ir::Builder& builder_;
    std::map<const Cluster*, std::int64_t> piece_bytes_;  // No touch and no unit has part of a piece.
    std::map<Piece, Cells> cells_;
    std::set<Piece> certain_;
};

}  // namespace fragpu::compiler::clc::inverted
