#include "clc/direct/guess.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "compiler/clc/limits.hpp"
#include "support/rounding.hpp"

namespace fragpu::clc::direct {

using compiler::clc::Entry;
using compiler::clc::Query;
using compiler::clc::Space;

bool can_guess(const Code& code, const Outline& outline) {
    const auto is_local_parameter = [](const compiler::clc::Object& each) {
        return each.space == Space::local && each.bytes == 0;
    };
    return !outline.needs_groups ||
           (code.kernel.required_group && std::ranges::none_of(code.entry.objects, is_local_parameter));
}

Work guessed_work(const Code& code, const Outline& outline) {
    constexpr std::size_t side = 256, row = side * side / 4;
    const Entry& entry = code.entry;
    const auto& reads = outline.reads_global_id;
    const Sizes sizes = reads[1] || reads[2] ? Sizes{side, side, reads[2] ? side : 1} : Sizes{row, 1, 1};
    Work work{.local = code.kernel.required_group.value_or(Sizes{1, 1, 1}),
              .arguments = std::vector<std::uint32_t>(entry.code.parameters.size(), side)};
    const auto give = [&work](std::size_t argument, std::size_t value) {
        work.arguments[argument] = static_cast<std::uint32_t>(value);
    };
    for (std::size_t axis = 0; axis < work.global.size(); ++axis) {
        work.global[axis] = round_up(sizes[axis], work.local[axis]);
        give(Entry::argument_of(Query::global_size, axis), work.global[axis]);
        give(Entry::argument_of(Query::local_size, axis), work.local[axis]);
        give(Entry::argument_of(Query::groups, axis), work.global[axis] / work.local[axis]);
        give(Entry::argument_of(Query::global_offset, axis), 0);
    }
    for (std::size_t object = 0; object < entry.objects.size(); ++object) {
        const bool is_local = entry.objects[object].space == Space::local;
        give(Entry::size_argument(object),
             is_local ? entry.objects[object].bytes : compiler::clc::limits::buffer_bytes);
    }
    return work;
}

Work least_guarded(Work guess, const Entry& entry,
                   const std::function<std::ptrdiff_t(const Work&)>& guards_for) {
    constexpr std::size_t most_tries = 12;
    constexpr std::uint32_t small = 16;
    Work best = guess;
    std::ptrdiff_t fewest = guards_for(guess);
    const std::size_t first = entry.first_value_argument();
    for (std::size_t at = first; fewest > 0 && at < std::min(guess.arguments.size(), first + most_tries);
         ++at) {
        const std::uint32_t large = std::exchange(guess.arguments[at], small);
        if (const std::ptrdiff_t guards = guards_for(guess); guards < fewest) {
            best = guess;
            fewest = guards;
        }
        guess.arguments[at] = large;
    }
    return best;
}

Placement guessed_placement(const Entry& entry, const Outline& outline) {
    Placement placement{std::vector<Placement::Place>(entry.objects.size())};
    std::size_t next = 0;
    for (const bool is_local : {false, true}) {
        for (std::size_t object = 0; object < entry.objects.size(); ++object) {
            if (outline.objects[object].is_used() &&
                (entry.objects[object].space == Space::local) == is_local)
                placement.places[object] = {.memory = next++, .shared_bytes = entry.objects[object].bytes};
        }
    }
    return placement;
}

}  // namespace fragpu::clc::direct
