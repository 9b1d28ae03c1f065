#include "clc/direct/surveys.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace fragpu::clc::direct {
namespace {

using compiler::clc::direct::Span;
constexpr auto as_ints = compiler::ir::Type::i32;

/// From the origin to some times as far as a number has come. One that counts down is taken to stop at 0.
Span likely_span(const Span& origin, const Span& now) {
    constexpr std::int64_t times = 4;
    const std::int64_t far = std::clamp<std::int64_t>(origin.least + times * (now.least - origin.least),
                                                      now.least < 0 ? INT32_MIN : 0, INT32_MAX);
    return hull(hull(origin, now, as_ints), Span::of(far), as_ints);
}

}  // namespace

bool Surveys::cover(std::span<const std::uint32_t> arguments, bool is_exact) {
    if (covers(arguments, is_exact)) return false;
    Spans exact;
    for (const std::uint32_t each : arguments) exact.push_back(Span::of(each));
    last_ = survey(skeleton_, outline_, exact);
    covered_ = std::move(exact);
    if (is_exact || !try_to_widen()) origin_ = covered_;
    return true;
}

bool Surveys::covers(std::span<const std::uint32_t> arguments, bool is_exact) const {
    const auto holds = [is_exact](const Span& span, std::uint32_t word) {
        if (span.is_single()) return span.is(static_cast<std::int32_t>(word));
        return !is_exact && hull(span, Span::of(word), as_ints) == span;
    };
    return std::equal(covered_.begin(), covered_.end(), arguments.begin(), arguments.end(), holds);
}

/// Fuel is for a launch that needs it, and never for its neighbours.
bool Surveys::try_to_widen() {
    if (origin_.empty() || last_.needs_fuel) return false;
    Spans likely;
    for (std::size_t at = 0; at < covered_.size(); ++at)
        likely.push_back(likely_span(origin_[at], covered_[at]));
    compiler::clc::direct::Survey wide = survey(skeleton_, outline_, likely);
    if (wide.guards != last_.guards || wide.needs_fuel || (has_loop_budget_ && wide.turns > last_.turns))
        return false;
    last_ = std::move(wide);
    covered_ = std::move(likely);
    return true;
}

}  // namespace fragpu::clc::direct
