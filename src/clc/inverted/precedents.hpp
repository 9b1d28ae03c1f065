#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/run.hpp"

namespace fragpu::clc::inverted {

/// The latest cases in which a pass raised no alarm. It cannot raise one in the same case again, so the host
/// need not wait to see. Sparse products are one case for as long as the matrix keeps its pattern.
class Precedents {
public:
    /// All that decides whether an alarm is raised.
    struct Case {
        std::weak_ptr<detail::Shader> shader;  ///< Another may round a product otherwise.
        std::vector<std::uint64_t> inputs;     ///< A number's bits, or the edition of an array's texture.
    };

    /// For one of a run's dispatches, whose alarm depends on the arguments at these places.
    static Case case_of(const detail::Dispatch& dispatch, const detail::Run& run,
                        std::span<const std::size_t> places);

    bool contains(const Case& wanted) const;
    void add(Case quiet);

private:
    std::vector<Case> cases_;  // The oldest first.
};

}  // namespace fragpu::clc::inverted
