#include "compiler/clc/staged/premises.hpp"

#include <algorithm>

#include "compiler/clc/inverted/trace.hpp"

namespace fragpu::compiler::clc::staged {

Premises::Premises(const Entry& entry, const ir::Function& code, Accesses accesses)
    : objects_(entry.objects.size()),
      accesses_(accesses),
      outline_(code),
      is_relevant_(entry.code.parameters.size()) {
    std::fill_n(is_relevant_.begin(), Entry::argument_of(Query::dimensions), true);
    for (std::size_t object = 0; object < objects_; ++object)
        is_relevant_[Entry::size_argument(object)] = true;
    for (const ir::Value argument : outline_.arguments) {
        if (outline_.steering.contains(argument))
            is_relevant_[static_cast<std::size_t>(argument->number)] = true;
    }
}

std::vector<std::uint32_t> Premises::relevant(std::span<const std::uint32_t> arguments) const {
    std::vector<std::uint32_t> kept(arguments.size());
    for (std::size_t at = 0; at < kept.size(); ++at) kept[at] = is_relevant_[at] ? arguments[at] : 0;
    return kept;
}

std::optional<Declined> Premises::doubt(const std::vector<std::uint32_t>& arguments) const {
    inverted::Setting setting{.arguments = arguments};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        setting.global[axis] = arguments[Entry::argument_of(Query::global_size, axis)];
        setting.local[axis] = arguments[Entry::argument_of(Query::local_size, axis)];
        setting.offset[axis] = arguments[Entry::argument_of(Query::global_offset, axis)];
    }
    for (std::size_t object = 0; object < objects_; ++object)
        setting.buffers.push_back({.size = arguments[Entry::size_argument(object)]});
    try {
        const inverted::Trace trace = trace_of(outline_, setting);
        for (const inverted::Touch& touch : trace.touches) {
            const std::size_t place = touch.instruction->offset;
            if (touch.place) continue;
            if (accesses_ == Accesses::all) return Declined{"a work-item may fail", place};
            if (!touch.is_load())
                return Declined{"it may read a cell that it has not just filled, or miss a barrier", place};
            if (Access::of(*touch.instruction).is_volatile)
                return Declined{"what it loads into local memory may be outside its buffer", place};
        }
    } catch (const Declined& declined) {
        return declined;
    }
    return std::nullopt;
}

}  // namespace fragpu::compiler::clc::staged
