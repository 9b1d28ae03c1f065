#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <vector>

#include "clc/plan.hpp"

namespace fragpu::clc {

/// Lets a plan make several launches on the user's arrays, and take them all back if a late one declines.
/// It holds an array's texture, so whoever writes the array moves it to another. But the inverted plan tells
/// it when it writes only a run of texels, and then it keeps a copy of just those, until such copies
/// outweigh the array.
class Journal {
public:
    explicit Journal(detail::Device& device) : device_(device) {}

    /// Before each launch. It ends the snapshots of the one before.
    void hold_arrays_of(const Work& work);

    /// Another array with the same values, for the next launch to read.
    detail::ArrayState& snapshot_of(const detail::ArrayState& array);

    /// Once all of a launch's reads are queued, says that `values` are about to replace an array's texels
    /// from `first` on.
    void make_way_for(const detail::ArrayData& values, detail::ArrayState& array, std::size_t first);

    /// Gives each array that it has held the values that it had at first.
    void take_back();

private:
    struct Record {
        detail::ArrayState* array;
        detail::ArrayData values;
        std::optional<std::size_t> first{};  ///< The first texel, unless they are all of the array's.
    };

    std::vector<Record>::iterator whole_record_of(const detail::ArrayState& array);

    detail::Device& device_;
    std::vector<Record> records_;  // The oldest first.
    std::deque<detail::ArrayState> snapshots_;
};

}  // namespace fragpu::clc
