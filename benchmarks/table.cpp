#include "benchmarks/table.hpp"

#include <algorithm>
#include <cmath>

#include "support/text.hpp"

namespace fragpu::benchmarks {

std::string format_table(const std::vector<TableRow>& rows) {
    std::vector<std::size_t> widths;
    for (const TableRow& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t at = 0; at < row.size(); ++at) widths[at] = std::max(widths[at], row[at].size());
    }
    std::string text;
    for (const TableRow& row : rows) {
        for (std::size_t at = 0; at < row.size(); ++at) {
            const std::string padding(widths[at] - row[at].size(), ' ');
            text += at == 0 ? row[at] + padding : "   " + padding + row[at];
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

std::string three_digits(double value) {
    const int magnitude = value > 0 ? static_cast<int>(std::floor(std::log10(value))) : 0;
    return with_decimals(value, std::clamp(2 - magnitude, 0, 9));
}

}  // namespace fragpu::benchmarks
