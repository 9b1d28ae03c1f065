// What the host can tell of a kernel's values before it runs, from the arguments and the ranges of the ids.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "compiler/clc/entry.hpp"

namespace fragpu::compiler::clc::phases {

/// Some of a launch's groups: those from `first` up to `end` along `axis`, and all along the earlier axes.
/// The launch has one group along each later axis.
struct Batch {
    std::size_t axis = 0;
    std::size_t first = 0, end = 0;
};

/// Finds the values that a few operations give from the ids and the arguments, with no memory or variable.
/// Ask about a function's values in their order, which keeps the recursion shallow.
class Formulas {
public:
    bool contains(ir::Value value) { return facts_of(value).depth <= deepest; }

    /// Whether it is a formula in which the only ids are the group's.
    bool is_shared(ir::Value value) { return contains(value) && !facts_of(value).needs_item; }

private:
    static constexpr int deepest = 64;

    struct Facts {
        int depth = 0;
        bool needs_item = false;
    };

    Facts facts_of(ir::Value value);

    std::unordered_map<ir::Value, Facts> facts_;
};

/// A launch's numbers are its entry's arguments, and then any more that its code has been given.
struct LaunchNumbers {
    std::vector<std::uint32_t> values{};
    std::vector<bool> is_consulted{};  ///< For each: whether anything was concluded from it.

    /// Returns its place.
    std::size_t add(std::uint32_t value);
    std::uint32_t consult(std::size_t place);
    std::uint32_t consult(Query what, std::size_t axis) { return consult(Entry::argument_of(what, axis)); }
};

/// The bits of a formula, if they are sure to be the same for all the items of a batch. `work` grows by the
/// number of operations that this took.
std::optional<std::uint64_t> foresee(ir::Value formula, LaunchNumbers& numbers, const Batch& batch,
                                     std::size_t& work);

}  // namespace fragpu::compiler::clc::phases
