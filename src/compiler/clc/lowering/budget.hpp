// The limits on a kernel once every call in it is inlined. docs/opencl-c.md lists them.
#pragma once

#include <cstddef>

#include "compiler/ir/builder.hpp"
#include "compiler/syntax/nesting.hpp"

namespace fragpu::compiler::clc::lowering {

inline constexpr std::size_t most_instructions = 300'000;
inline constexpr std::size_t most_work = 2'000'000;  ///< See ir::Builder::work().

inline constexpr Nest statement_nest{"with every call inlined, statements and blocks", 640};
inline constexpr Nest expression_nest{"with every call inlined, operators and calls", 1536};
inline constexpr Nest loop_nest{"with every call inlined, loops", 16};

/// Throws at `offset` if the builder has made too much, or been asked for too much.
inline void check_size(const Source& source, const ir::Builder& builder, std::size_t offset) {
    if (builder.size() <= most_instructions && builder.work() <= most_work) return;
    source.fail_at(Errc::limit_exceeded, offset,
                   "with every call inlined, the kernel has too many operations; the limit is ",
                   most_instructions, ", so put repeated work in a loop");
}

}  // namespace fragpu::compiler::clc::lowering
