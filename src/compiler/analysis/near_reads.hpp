#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include <fragpu/shape.hpp>

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler {

/// A read at a fixed distance from the element's own indices, such as `a(i)` or `cells(row - 1, col)`.
/// The elements of one texel make such reads from the same few texels, which are fetched once.
struct NearRead {
    std::size_t parameter = 0;
    std::array<int, Shape::max_rank> offsets{};

    bool operator==(const NearRead&) const = default;
};

/// `indices` is how many the kernel has.
std::optional<NearRead> as_near_read(const ir::Instruction& read, std::size_t indices);

/// The first few distinct ones, since each holds registers from the start of the shader.
std::vector<NearRead> near_reads_in(const ir::Function& element, std::size_t indices);

}  // namespace fragpu::compiler
