#include "clc/inverted_plan.hpp"

#include <utility>

namespace fragpu::clc {

InvertedPlan::InvertedPlan(std::shared_ptr<const Code> code) : code_(std::move(code)) {}

bool InvertedPlan::try_run(detail::Device& /*device*/, const Work& /*work*/) { return false; }

}  // namespace fragpu::clc
