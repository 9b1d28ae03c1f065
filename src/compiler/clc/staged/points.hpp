// The items of a group and the turns of their loops, one by one, and what terms come to at each.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "compiler/clc/staged/terms.hpp"

namespace fragpu::compiler::clc::staged {

/// The bits of a term at each point.
using Column = std::vector<std::uint64_t>;

/// Some points, by their places among all.
using Subset = std::vector<std::size_t>;

/// A point gives a number to each of some indices. At first there is one point, and no index.
class Points {
public:
    explicit Points(Terms& terms) : terms_(&terms) {}

    std::size_t size() const { return size_; }
    Uses indices() const { return indices_; }

    /// Of a term that has only these indices. It stays valid until the points change.
    const Column& column(ir::Value term);

    /// Repeats each point for so many values of another index.
    void spread(std::size_t index, std::size_t count);

    /// Repeats each for the turns of a loop, up to the first in which a condition fails. If those are too
    /// many, it returns false and the points are of no more use.
    bool spread_while(std::size_t index, ir::Value goes_on);

    void keep_where(ir::Value condition);

    /// The local ids as one number, which rises in the order of the items.
    std::uint64_t item(std::size_t point) const;

    bool agree_in(Uses indices, std::size_t point, std::size_t other) const;

    /// In the order of the items, and then of their turns.
    bool is_before(std::size_t point, std::size_t other) const;

private:
    void append(const Points& more);
    std::uint64_t value(std::size_t index, std::size_t point) const {
        return values_[index].empty() ? 0 : values_[index][point];
    }

    Terms* terms_;
    std::size_t size_ = 1;
    Uses indices_ = 0;
    std::array<Column, index_count> values_{};
    std::unordered_map<ir::Value, Column> columns_;
};

/// A constant and a factor for each of the `features` that give `wanted[i]` at point `subset[i]`, modulo
/// 2^32. A feature that the earlier ones determine has the factor 0.
std::optional<std::vector<std::int64_t>> affine_fit(const std::vector<const Column*>& features,
                                                    const Subset& subset, const Column& wanted);

}  // namespace fragpu::compiler::clc::staged
