// All that the host does to run a launch in phases.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "clc/general_plan.hpp"
#include "clc/inverted_plan.hpp"
#include "compiler/clc/phases/phase.hpp"
#include "compiler/clc/uniformity.hpp"

namespace fragpu::clc::phases {

using compiler::clc::phases::Binding;
using compiler::clc::phases::LaunchNumbers;

/// A phase's kernel, which the turns of a loop, the batches and later launches share.
struct Part {
    explicit Part(const std::shared_ptr<const Code>& of) : code(of), inverted(of, true), general(of) {}

    std::shared_ptr<const Code> code;
    InvertedPlan inverted;
    GeneralPlan general;
};

/// One launch of a part.
struct Step {
    std::shared_ptr<Part> part;
    std::vector<Binding> bindings;
    std::vector<std::size_t> numbers;
    std::vector<std::size_t> spent{};  ///< The memories that no later step needs.
    compiler::clc::Effort effort{};
};

/// The steps for one batch of groups.
struct Act {
    compiler::clc::phases::Batch batch{};
    compiler::clc::phases::Order order{};
    std::vector<std::uint32_t> numbers{};  ///< Those that are the entry's arguments come from each launch.
    std::vector<std::size_t> bytes{};      ///< For each memory that is not global.
    std::vector<Step> steps{};
};

struct Script {
    LaunchNumbers premises{};  ///< It holds for any launch with the same consulted arguments.
    std::vector<Act> acts{};
    Offer offer{};
    double items = 0;
    bool has_run = false;

    bool holds_for(const Work& work) const;
};

/// Writes the scripts of one kernel.
class Author {
public:
    explicit Author(std::shared_ptr<const Code> code);

    /// Its offer says if it is declined.
    Script write(detail::Device& device, const Work& work);

private:
    struct Draft;

    void add_act(detail::Device& device, const Work& work, compiler::clc::phases::Batch wanted, Draft& draft);
    std::vector<Step> steps_of(std::vector<compiler::clc::phases::Phase> phases, std::size_t memories);

    std::shared_ptr<const Code> code_;
    compiler::clc::Uniformity uniformity_;
    std::map<std::vector<std::uint64_t>, std::shared_ptr<Part>> parts_;  // By their code.
};

}  // namespace fragpu::clc::phases
