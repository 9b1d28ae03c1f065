#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <memory>
#include <optional>

#include "clc/phases/script.hpp"

namespace fragpu::clc::phases {

/// Runs acts on stand-ins for a launch's arrays, which share their textures until they are written. So the
/// arrays stay as they were until commit(). The launch has at least one.
class Stage {
public:
    Stage(detail::Device& device, const Work& work);

    /// Asks for each step's offer, and notes its effort. The setup is that of the distinct
    /// parts. It declines if most steps need the general plan, which had then better run them all.
    Offer rehearse(Act& act);

    /// A step that the inverted plan declines runs on the general one.
    std::optional<Declined> perform(const Act& act);

    void commit();

private:
    /// Readies `launch_` for the act's steps.
    void begin(const Act& act);
    void bind(const Act& act, const Step& step);
    void release(const Step& step);
    Bytes bytes_of(const Act& act, std::size_t memory);

    detail::Device& device_;
    const Work& work_;
    std::shared_ptr<detail::Device> owner_;
    std::map<detail::ArrayState*, detail::ArrayState> stand_ins_;
    std::map<std::size_t, detail::ArrayState> scratch_;  // By memory.
    std::deque<detail::ArrayState> snapshots_;           // Of the current step.
    Work launch_;
};

}  // namespace fragpu::clc::phases
