#pragma once

#include <cstdint>

#include "compiler/clc/staged/follower.hpp"

namespace fragpu::compiler::clc::staged {

/// Which of a Staging's two functions is written.
enum class Purpose : std::uint8_t { results, premises };

/// The code that was followed, with terms for its reads of local memory, and no stores to that or barriers.
ir::Function written(const Entry& entry, const ir::Function& code, const Assumptions& assumed, Terms& terms,
                     const Findings& findings, Purpose purpose);

}  // namespace fragpu::compiler::clc::staged
