#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "clc/general/shaders.hpp"

namespace fragpu::clc::general {

/// The windows that some jobs have written.
class Written {
public:
    std::uint32_t word(std::size_t job, std::size_t at) const { return targets_[at / 4][4 * job + at % 4]; }
    Status status(std::size_t job) const { return {word(job, 0)}; }

private:
    friend class Passes;
    std::array<std::vector<std::uint32_t>, 4> targets_;
};

/// Runs jobs on the device.
class Passes {
public:
    /// The most that one draw may have, and the most texels that they may take with their states.
    static constexpr std::size_t most_jobs = 1U << 17U, most_texels = 1U << 20U;

    /// Whether the texture of the jobs has layers.
    static bool are_layered(detail::Device& device);

    Passes(detail::Device& device, const Arrays& arrays, const Work& work);

    void set(Setting which, std::size_t value, std::size_t index = 0);

    /// Sends the states of the next jobs, of which one run() has at most `jobs`.
    void send(std::span<const std::uint32_t> states, std::size_t jobs);

    /// Returns false if the driver cut a loop. The fuel is then less, and all the pass must be run again.
    bool run(const Compiled& compiled, std::span<const Job> jobs, Written& written);

    /// The same for the first pass of a batch's items, which needs nothing to be sent for it but room.
    bool start(const Compiled& compiled, std::size_t items, Written& written);

private:
    bool draw(const Compiled& compiled, std::size_t jobs, Written& written);
    std::uint32_t& setting(Setting which, std::size_t index = 0);

    detail::Device& device_;
    std::vector<detail::ArrayData> inputs_;  // The first has the states, and then the jobs.
    std::size_t first_setting_;
    std::vector<std::uint32_t> words_;
};

}  // namespace fragpu::clc::general
