#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include <fragpu/error.hpp>

namespace fragpu {

/// Whether some work went right, where only the device can tell. See core/failures.hpp.
struct Verdict {
    bool is_open = false;  ///< The host has not looked yet.
    std::optional<Error> failure{};
    bool was_thrown = false;
};

/// The verdicts on all the work that some values were computed from.
using Verdicts = std::vector<std::shared_ptr<Verdict>>;

/// Adds those that could still matter.
inline void inherit(Verdicts& heir, const Verdicts& verdicts) {
    for (const auto& verdict : verdicts) {
        const bool matters = verdict->is_open || verdict->failure;
        if (matters && std::ranges::find(heir, verdict) == heir.end()) heir.push_back(verdict);
    }
}

}  // namespace fragpu
