#pragma once

#include <memory>
#include <optional>

#include "clc/plan.hpp"

namespace fragpu::clc {

/// Runs a kernel as one compute shader, with storage buffers, shared memory, barriers and atomics as they
/// are.
///
/// For each launch the host surveys the kernel, and the shader guards only the sites at which an item might
/// fail. A launch that the device might not finish as the kernel says is a *trial*: the host waits, and if
/// anything went wrong it undoes the launch and declines.
class DirectPlan : public Plan {
public:
    explicit DirectPlan(std::shared_ptr<const Code> code);
    ~DirectPlan() override;

    bool prepare(detail::Device& device) override;
    Offer offer(detail::Device& device, const Work& work) override;
    std::optional<Declined> run(detail::Device& device, const Work& work) override;

private:
    class Launches;

    /// Null on a device with no storage buffers.
    Launches* launches_on(detail::Device& device);

    std::shared_ptr<const Code> code_;
    std::unique_ptr<Launches> launches_;
};

}  // namespace fragpu::clc
