#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace fragpu {

/// The first item that `matches`, or else what `make` gives, moved to the front. The list keeps the `most`
/// that were used last.
template <class Item, class Matches, class Make>
const Item& remembered(std::vector<Item>& items, Matches matches, Make make, std::size_t most = 64) {
    const auto known = std::ranges::find_if(items, matches);
    if (known != items.end()) {
        std::rotate(items.begin(), known, known + 1);
    } else {
        items.insert(items.begin(), make());
        if (items.size() > most) items.pop_back();
    }
    return items.front();
}

}  // namespace fragpu
