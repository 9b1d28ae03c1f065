// Whether global memory passes values between the items of a group, which takes the barriers.
#pragma once

#include <cstddef>
#include <set>
#include <vector>

#include "compiler/clc/staged/staging.hpp"

namespace fragpu::compiler::clc::staged {

/// It is told of the accesses to global memory in the order of the code, and throws Declined.
class Hazards {
public:
    struct State {
        std::set<std::size_t> changed{};    ///< The arrays that may have been written,
        std::set<std::size_t> published{};  ///< and those that may have been before a barrier.

        void merge(const State& other) {
            changed.insert(other.changed.begin(), other.changed.end());
            published.insert(other.published.begin(), other.published.end());
        }
    };

    Hazards(const Entry& entry, const ir::Function& code, const Assumptions& assumed);

    /// Whether the array of a load is sure to be as it was before the launch.
    bool is_unchanged(const ir::Instruction& load) const { return !state_.changed.contains(array_of(load)); }

    State& state() { return state_; }

    void access(const ir::Instruction& access);
    void barrier() { state_.published = state_.changed; }

    /// All of a loop's body may come before each part of it.
    void enter(const ir::Instruction& loop);

private:
    std::size_t array_of(const ir::Instruction& access) const { return arrays_[Access::of(access).object]; }
    bool is_global_store(const ir::Instruction& each) const;

    const Entry& entry_;
    const std::vector<std::size_t>& arrays_;
    State state_;
    std::set<std::size_t> scattered_;  // Those whose stores are not all to one element, such as a vector.
};

}  // namespace fragpu::compiler::clc::staged
