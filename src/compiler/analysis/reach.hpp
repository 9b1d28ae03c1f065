// How far a kernel's reads and loops go in one run. Its integer arguments and its shapes are known then, so
// the ranges of its indices can be worked out on the host, and most tests of bounds left out of its shader.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <fragpu/shape.hpp>

#include "compiler/ir/ir.hpp"

namespace fragpu::compiler {

/// A run's argument, or its result.
struct Given {
    std::span<const double> numbers{};
    Shape shape{};
};

struct Reach {
    /// For each parameter, a bit for each axis along which a read may be outside it.
    std::vector<unsigned> overruns;
    bool has_long_loop = false;
};

/// The arithmetic that leads to a kernel's indices, kept so that each run needs only a short pass over it.
class ReachFinder {
public:
    ReachFinder() = default;

    /// The function has been through propagate(), and must outlive this.
    ReachFinder(const ir::Function& element, std::size_t indices);

    /// `given` has each parameter's argument, and then the result.
    Reach find(std::span<const Given> given) const;

private:
    class Tracer;

    /// An integer or a boolean. With no operands it is an input, or has only its instruction's own range.
    struct Node {
        ir::Value value;
        std::vector<std::size_t> operands{};  ///< Earlier nodes. A counter's are its start and its bound.
        std::int64_t step = 0;                ///< Only a counter has one: its least, towards the bound.
        bool is_strict = false;
    };

    struct Index {
        std::size_t node;
        ir::Value read;
        std::size_t axis;
    };

    ir::Range range_of(const Node& node, std::span<const ir::Range> earlier,
                       std::span<const Given> given) const;

    std::vector<Node> nodes_;
    std::vector<Index> indices_;
    bool has_flat_index_ = false;
};

}  // namespace fragpu::compiler
