#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "clc/plan.hpp"

namespace fragpu::clc {

namespace groups {
class Folder;
}

/// Runs a whole work-group in one fragment, with its local memory as a private array. Each result runs its
/// group again, so it is for groups that have few. It leaves a launch with a fault to the general plan.
class GroupsPlan final : public Plan {
public:
    explicit GroupsPlan(std::shared_ptr<const Code> code);
    ~GroupsPlan() override;

    Offer offer(detail::Device& device, const Work& work) override;
    std::optional<Declined> run(detail::Device& device, const Work& work) override;

private:
    struct Derived;

    void study();
    Derived& derived_for(const Work& work);

    std::shared_ptr<const Code> code_;
    bool is_studied_ = false;
    std::optional<Declined> refusal_;                       // Of every launch.
    std::vector<std::unique_ptr<groups::Folder>> folders_;  // One for each tally.
    std::vector<std::unique_ptr<Derived>> derived_;         // That of the last offer first.
};

}  // namespace fragpu::clc
