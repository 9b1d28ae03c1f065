#include "compiler/clc/inverted/own_stores.hpp"

#include <algorithm>

#include "compiler/clc/inverted/inputs.hpp"

namespace fragpu::compiler::clc::inverted {

OwnStores::OwnStores(ir::Builder& builder, const Inversion& inversion, const Sweep& sweep)
    : builder_(builder) {
    for (const Cluster& cluster : inversion.clusters) {
        const bool is_written = std::ranges::count(sweep.clusters, &cluster) > 0;
        if (!is_written && cluster.loads.empty() && cluster.next_loads.empty()) continue;
        std::int64_t& size = piece_bytes_[&cluster] = is_written ? sweep.unit_bytes : 4;
        for (const auto* touches : {&cluster.stores, &cluster.loads, &cluster.next_loads}) {
            for (const Touch* touch : *touches) size = std::min(size, touch->bytes());
        }
        for (std::int64_t place = 0; place < cluster.width; place += size) {
            const Cells& cells = cells_[{&cluster, place}] = {ir::new_variable("stored", ir::Type::u32),
                                                              ir::new_variable("is_stored")};
            builder.store(cells.value, builder.zero(ir::Type::u32));
            builder.store(cells.is_stored, builder.boolean(false));
        }
    }
}

void OwnStores::store(const Cluster& cluster, std::int64_t place, std::int64_t bytes, ir::Value word) {
    const auto size = piece_bytes_.find(&cluster);
    for (std::int64_t at = 0; size != piece_bytes_.end() && at < bytes; at += size->second) {
        const Cells& cells = cells_.at({&cluster, place + at});
        builder_.store(cells.value, bytes_of(builder_, word, at, size->second));
        if (certain_.insert({&cluster, place + at}).second)
            builder_.store(cells.is_stored, builder_.boolean(true));
    }
}

void OwnStores::forget(const Cluster& cluster) {
    for (const auto& [piece, cells] : cells_) {
        if (piece.first == &cluster) builder_.store(cells.is_stored, builder_.boolean(false));
    }
}

void OwnStores::take(const Cluster& cluster, const OwnStores& other) {
    for (const auto& [piece, cells] : cells_) {
        if (piece.first != &cluster) continue;
        const Cells& given = other.cells_.at(piece);
        builder_.store(cells.value, builder_.load(given.value));
        builder_.store(cells.is_stored, builder_.load(given.is_stored));
    }
}

ir::Value OwnStores::load(const Cluster& cluster, std::int64_t place, std::int64_t bytes,
                          const std::function<ir::Value()>& old) {
    const std::int64_t size = piece_bytes_.at(&cluster);
    ir::Values pieces;
    for (std::int64_t at = 0; at < bytes; at += size) {
        const auto cells = cells_.find({&cluster, place + at});
        if (cells == cells_.end()) {
            pieces.push_back(bytes_of(builder_, old(), at, size));
        } else if (certain_.contains(cells->first)) {
            pieces.push_back(builder_.load(cells->second.value));
        } else {
            const ir::Value before = bytes_of(builder_, old(), at, size);
            const ir::Value is_stored = builder_.load(cells->second.is_stored);
            pieces.push_back(builder_.select(is_stored, builder_.load(cells->second.value), before));
        }
    }
    return word_of(builder_, pieces, size);
}

}  // namespace fragpu::compiler::clc::inverted
