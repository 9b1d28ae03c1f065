// A host's loop often launches one kernel for k = 0, 1, 2 and so on. To invert each of those launches would
// take longer than to run it, so they get one setting, with a dial for k.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "compiler/clc/inverted/setting.hpp"

namespace fragpu::clc::inverted {

using compiler::clc::inverted::Setting;

/// Whether a setting stands for a launch, whose own has no dials. If so, `reading` says where they are.
bool read_dials(const Setting& setting, const Setting& launch, std::vector<std::int64_t>& reading);

/// Watches the settings of a kernel's launches for arguments that move in equal steps.
class Progression {
public:
    void add(Setting launch);
    const Setting& latest() const { return latest_; }

    /// A setting for the latest launch and those that are likely to follow, if there is one worth a try.
    std::optional<Setting> guess() const;

    /// The last guess went too far. After the shortest has, there are none for a while.
    void lower_guess();

private:
    static constexpr std::int64_t longest_guess = 256;

    Setting latest_;
    std::vector<std::int32_t> steps_;  // For each argument, from the launch before.
    bool is_steady_ = false;           // They are as before, or are a first count by 1. Some are not 0.
    bool shrinks_ = false;             // The range has, since then.
    std::int64_t length_ = longest_guess;
    std::size_t pause_ = 0, next_pause_ = 4;  // In launches.
};

}  // namespace fragpu::clc::inverted
