#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "core/array_data.hpp"

namespace fragpu::detail {

/// Shares arrays of one shape out among passes, and calls `visit(indices)` for each pass. The targets of a
/// pass have as many elements a texel, and there are at most `most` of them.
template <class Visit>
void for_each_pass(std::span<const ArrayData> outputs, std::size_t most, Visit visit) {
    std::array<std::size_t, 8> indices{};  // No pass has more targets.
    for (const int lanes : {4, 2, 1}) {
        std::size_t count = 0;
        for (std::size_t at = 0; at < outputs.size(); ++at) {
            if (lanes_of(outputs[at].type) == lanes) indices[count++] = at;
            const bool is_complete = count >= most || count == indices.size() || at + 1 == outputs.size();
            if (count == 0 || !is_complete) continue;
            visit(std::span<const std::size_t>(indices.data(), count));
            count = 0;
        }
    }
}

}  // namespace fragpu::detail
