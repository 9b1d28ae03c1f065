#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>

#include "clc/journal.hpp"
#include "clc/phases/script.hpp"

namespace fragpu::clc::phases {

/// Runs acts on a launch's arrays, of which it has at least one.
class Stage {
public:
    Stage(detail::Device& device, const Work& work);

    /// Asks for each step's offer, and notes its effort. The setup is that of the distinct
    /// parts. It declines if most steps need the general plan, which had then better run them all.
    Offer rehearse(Act& act);

    /// A step that the inverted plan declines runs on the general one. If this declines, it has taken back
    /// all the acts.
    std::optional<Declined> perform(const Act& act);

private:
    /// Readies `launch_` for the act's steps.
    void begin(const Act& act);
    void bind(const Act& act, const Step& step);
    void release(const Step& step);
    Bytes bytes_of(const Act& act, std::size_t memory);

    detail::Device& device_;
    const Work& work_;
    std::shared_ptr<detail::Device> owner_;
    std::map<std::size_t, detail::ArrayState> scratch_;  // By memory.
    Journal journal_;
    Work launch_;
};

}  // namespace fragpu::clc::phases
