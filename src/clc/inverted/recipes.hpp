#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "clc/inverted/precedents.hpp"
#include "clc/inverted/progression.hpp"
#include "clc/plan.hpp"
#include "compiler/clc/declined.hpp"
#include "compiler/clc/inverted/element_code.hpp"
#include "core/compiled_kernel.hpp"

namespace fragpu::clc::inverted {

using compiler::clc::inverted::Input;
using compiler::clc::inverted::Inversion;
using compiler::clc::inverted::Reporting;

/// How the launches of one setting are run, or why they are not.
struct Recipe {
    struct Pass {
        std::shared_ptr<detail::Specialisation> code;
        std::vector<Input> inputs;
        std::vector<ElementType> results;
        Shape shape;
        std::optional<std::int64_t> most_turns;
        Reporting reporting;
        std::vector<std::size_t> behind_alarm;
        Precedents precedents{};
    };

    Setting setting{};
    std::optional<Declined> declined{};

    std::shared_ptr<const void> outlines{};  ///< The inversion refers to one.
    std::unique_ptr<Inversion> inversion{};
    std::vector<Pass> passes{};  ///< One for each of its sweeps.

    /// Does the work of the only pass for Inversion::interior(), without fetching the values that it
    /// replaces.
    std::optional<Pass> interior{};
};

/// What one launch adds to its recipe.
struct Serving {
    std::shared_ptr<Recipe> recipe{};
    std::vector<detail::ArrayState*> arrays{};  ///< Those that the setting's stand for.
    std::vector<std::int64_t> reading{};        ///< Of its dials.
    bool is_frugal = false;                     ///< It has not run for long enough to pay for better shaders.
};

/// The recipes that a kernel has run by lately, and their code, which many of them share.
class Recipes {
public:
    /// With `only_alarms`, no pass says which item failed.
    Recipes(std::shared_ptr<const Code> code, bool only_alarms);

    void find(const compiler::Target& target, const Work& work, Serving& serving);

    /// How often find() has had to make a recipe of late, from 0 to 1.
    double share_of_new() const { return share_of_new_; }

private:
    using Outlines = std::vector<compiler::clc::inverted::Outline>;

    Setting setting_of(const Work& work, std::vector<detail::ArrayState*>& arrays) const;
    std::shared_ptr<Recipe> make(const compiler::Target& target, const Setting& setting);
    std::shared_ptr<Recipe> make_for_run(const compiler::Target& target, const Inversion& single);
    std::shared_ptr<Recipe> recipe_of(const compiler::Target& target, std::unique_ptr<Inversion> inversion);
    std::optional<Recipe::Pass> interior_pass(const compiler::Target& target, Inversion& inversion,
                                              const Recipe::Pass& whole);
    Recipe::Pass pass_of(const compiler::Target& target, compiler::clc::inverted::ElementCode code);

    std::shared_ptr<const Code> code_;
    Reporting reporting_;
    std::shared_ptr<const Outlines> outlines_;
    std::vector<bool> steers_;  // For each argument.
    bool asks_about_groups_ = false;
    Progression progression_;
    double share_of_new_ = 0;

    // The latest first.
    std::vector<std::shared_ptr<Recipe>> recipes_;
    std::vector<std::pair<std::vector<std::uint64_t>, std::shared_ptr<detail::Specialisation>>> compiled_;
};

}  // namespace fragpu::clc::inverted
