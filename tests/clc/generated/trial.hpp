// Compares fragpu with the oracle on one kernel, and shrinks a kernel on which they disagree.
#pragma once

#include <functional>
#include <set>

#include "clc/generated/oracle.hpp"
#include "clc/generated/runs.hpp"

namespace fragpu::clc::generated {

struct Verdict {
    std::set<std::string_view> takers{};  ///< The plans that took it.
    std::string plan{};                   ///< The first that went wrong, if any.
    std::optional<Errc> error{};
    std::string fault{};  ///< Empty if all plans that take it agree with the oracle.
};

/// Runs it under each plan, or only under one. `expected` is not called if the first run throws.
Verdict judge(const Sample& sample, const std::function<Contents()>& expected,
              const std::string& only_plan = {});

/// Leaves out pieces for as long as the same plan goes wrong in the same way.
Sample shrunk(const Oracle& oracle, std::size_t seed, const Verdict& verdict);

}  // namespace fragpu::clc::generated
