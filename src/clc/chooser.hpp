#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "clc/mirror.hpp"
#include "clc/plan.hpp"

namespace fragpu::clc {

/// Gives each launch of one kernel to the plan whose offer is lowest.
///
/// Compiling often takes longer than all of a kernel's runs. So an offer's setup is spread over the launches
/// that the kernel has had, as a guess at how many are to come, and a kernel moves to a quicker plan once it
/// has run for long enough to pay for it. Asking the plans takes time too, so between reviews a launch goes
/// to the plan of the one before.
class Chooser {
public:
    explicit Chooser(std::shared_ptr<const Code> code);

    /// Calls Plan::prepare(). Whoever calls this or the next has a Device::Call.
    void prepare(detail::Device& device);

    /// Throws what the plan does, or Errc::unsupported if FRAGPU_PLAN names one that declines.
    void run(detail::Device& device, Work& work);

    /// Adds to the price of the last launch's plan the time that it took to bring its results back to
    /// textures.
    void charge(double microseconds) { candidates_[chosen_].return_time = static_cast<float>(microseconds); }

    /// That of the last launch, or nothing.
    std::string_view plan() const { return has_run_ ? candidates_[chosen_].name : ""; }

    /// Names that plan, and says of each other one why it was not taken.
    std::string explanation() const;

private:
    struct Candidate {
        std::string_view name;
        std::unique_ptr<Plan> plan;
        Home home = Home::texture;     ///< Where it needs the arrays.
        bool is_set_up = false;        ///< For some launch.
        bool keeps_moving = false;     ///< Its arrays had gone elsewhere between its last two launches.
        float return_time = 0;         ///< See charge().
        std::optional<Offer> offer{};  ///< At the last review, if it was asked.
    };

    static Offer offer_of(Candidate& candidate, detail::Device& device, const Work& work);
    void run_forced(detail::Device& device, Work& work, std::string_view name);
    bool is_review_due(detail::Device& device, Work& work);
    void review(detail::Device& device, Work& work);
    bool try_run(detail::Device& device, const Work& work, std::size_t at);
    std::size_t cheapest() const;
    double price_of(const Candidate& candidate) const;
    std::string why_not(const Candidate& candidate) const;

    std::shared_ptr<const Code> code_;
    std::vector<Candidate> candidates_;
    std::size_t chosen_ = 0;
    bool has_run_ = false, was_forced_ = false;
    std::size_t launches_ = 0;

    // Of the last review, and since then.
    compiler::clc::Effort effort_{};
    double items_ = 0;
    double microseconds_ = 0;
};

}  // namespace fragpu::clc
