#include "clc/inverted/precedents.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace fragpu::clc::inverted {

Precedents::Case Precedents::case_of(const detail::Dispatch& dispatch, const detail::Run& run,
                                     std::span<const std::size_t> places) {
    Case found{dispatch.shader, {}};
    for (const std::size_t place : places) {
        const detail::Bound& argument = run.arguments[place];
        found.inputs.push_back(argument.array.texture ? argument.array.texture->edition()
                                                      : std::bit_cast<std::uint64_t>(argument.numbers[0]));
    }
    return found;
}

bool Precedents::contains(const Case& wanted) const {
    return std::ranges::any_of(cases_, [&](const Case& each) {
        return each.inputs == wanted.inputs && each.shader.lock() == wanted.shader.lock();
    });
}

void Precedents::add(Case quiet) {
    constexpr std::size_t most_kept = 16;
    if (cases_.size() == most_kept) cases_.erase(cases_.begin());
    cases_.push_back(std::move(quiet));
}

}  // namespace fragpu::clc::inverted
