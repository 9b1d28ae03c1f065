#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "compiler/clc/declined.hpp"
#include "compiler/clc/inverted/outline.hpp"

namespace fragpu::compiler::clc::staged {

/// Proves a Staging's premises, or a Splitting's, for all the items of a launch, with the inverted plan's
/// trace.
class Premises {
public:
    /// Which of the code's accesses must not be faults. No check may fail in any case.
    enum class Accesses : std::uint8_t { volatile_loads, all };

    Premises(const Entry& entry, const ir::Function& code, Accesses accesses);

    /// The entry's arguments, with zeros for those that make no difference to the proof.
    std::vector<std::uint32_t> relevant(std::span<const std::uint32_t> arguments) const;

    /// What could not be proved for a launch with those arguments, if anything.
    std::optional<Declined> doubt(const std::vector<std::uint32_t>& arguments) const;

private:
    std::size_t objects_;
    Accesses accesses_;
    inverted::Outline outline_;
    std::vector<bool> is_relevant_;  // For each argument.
};

}  // namespace fragpu::compiler::clc::staged
