#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "core/array_data.hpp"

namespace fragpu::detail {

/// Arrays that algorithms work out once and use again, such as an FFT's roots of unity. The oldest go first.
class TableCache {
public:
    static constexpr std::size_t most_tables = 32;
    static constexpr std::size_t most_bytes = std::size_t{128} << 20U;

    template <class Make>
    ArrayData get(const std::string& key, const Make& make) {
        const auto known = std::ranges::find(tables_, key, &Table::first);
        if (known != tables_.end()) {
            std::rotate(tables_.begin(), known, known + 1);
            return tables_.front().second;
        }
        ArrayData table = make();
        tables_.insert(tables_.begin(), {key, table});
        std::size_t bytes = 0;
        std::size_t count = 0;
        std::erase_if(tables_, [&](const Table& each) {
            return (bytes += each.second.bytes()) > most_bytes || ++count > most_tables;
        });
        return table;
    }

private:
    using Table = std::pair<std::string, ArrayData>;

    std::vector<Table> tables_;  // The latest first.
};

}  // namespace fragpu::detail
