#include "clc/inverted_plan.hpp"

#include <utility>
#include <vector>

#include "clc/inverted/sweeper.hpp"
#include "support/text.hpp"

namespace fragpu::clc {

InvertedPlan::InvertedPlan(std::shared_ptr<const Code> code) : code_(std::move(code)) {}

bool InvertedPlan::try_run(detail::Device& device, const Work& work) {
    if (!recipes_) recipes_ = std::make_shared<inverted::Recipes>(code_);
    std::vector<detail::ArrayState*> arrays;
    const std::shared_ptr<inverted::Recipe> recipe =
        recipes_->find(device.libraries().target(), work, arrays);
    const std::optional<inverted::Declined> declined =
        recipe->declined ? recipe->declined : inverted::sweep(device, code_, recipe, work, arrays);
    if (declined) declined_ = *declined;
    return !declined;
}

std::string InvertedPlan::why_declined() const {
    if (declined_.place == 0) return std::string(declined_.reason);
    return concat(declined_.reason, " (line ", code_->unit->source.line_number(declined_.place), ')');
}

}  // namespace fragpu::clc
