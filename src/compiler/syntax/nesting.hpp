// The guard that keeps deep input from overflowing the stack.
#pragma once

#include <cstddef>
#include <string_view>

#include "compiler/syntax/source.hpp"

namespace fragpu::compiler {

/// How deeply things of one kind nest.
struct Nest {
    std::string_view of;  ///< As a message names them, such as "loops".
    std::size_t limit = 0;
    std::size_t depth = 0;
};

/// Counts one level of a nest while it lives. Throws Errc::limit_exceeded at `offset` if that is too many.
class Level {
public:
    Level(Nest& nest, const Source& source, std::size_t offset) : nest_(nest) {
        if (nest.depth == nest.limit)
            source.fail_at(Errc::limit_exceeded, offset, nest.of, " nest too deeply; the limit is ",
                           nest.limit);
        ++nest.depth;
    }
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { --nest_.depth; }

private:
    Nest& nest_;
};

}  // namespace fragpu::compiler
