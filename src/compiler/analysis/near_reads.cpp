#include "compiler/analysis/near_reads.hpp"

#include <algorithm>

#include "compiler/ir/identities.hpp"

namespace fragpu::compiler {

std::optional<NearRead> as_near_read(const ir::Instruction& read, std::size_t indices) {
    constexpr std::int64_t furthest = 1 << 20;
    if (read.op != ir::Op::read || read.operands.size() != indices + 1) return std::nullopt;
    NearRead found{read.array_number()};
    for (std::size_t axis = 0; axis < indices; ++axis) {
        const auto [base, offset] = ir::displacement_of(read.operands[axis + 1]);
        if (base == nullptr || base->op != ir::Op::index || base->number != axis ||
            std::abs(offset) > furthest)
            return std::nullopt;
        found.offsets[axis] = static_cast<int>(offset);
    }
    return found;
}

std::vector<NearRead> near_reads_in(const ir::Function& element, std::size_t indices) {
    constexpr std::size_t most = 64;
    std::vector<NearRead> reads;
    walk(element.body, [&](const ir::Instruction& each) {
        const std::optional<NearRead> read = as_near_read(each, indices);
        if (read && reads.size() < most && std::ranges::find(reads, *read) == reads.end())
            reads.push_back(*read);
    });
    return reads;
}

}  // namespace fragpu::compiler
