#include "clc/groups/folder.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "support/rounding.hpp"

namespace fragpu::clc::groups {
namespace {

using compiler::clc::groups::FoldArgument;
using compiler::clc::groups::words_of_copy;

Bytes room_in(std::optional<detail::ArrayState>& array, const std::shared_ptr<detail::Device>& device,
              std::size_t words) {
    if (!array || array->data.bytes() != 4 * words)
        array.emplace(device, allocate(*device, ElementType::uint32, words));
    return {&*array, 0, 4 * words};
}

}  // namespace

Folder::Folder(const Code& code, const compiler::clc::groups::Tally& tally)
    : tally_(tally),
      code_(std::make_shared<const Code>(
          Code{code.unit, code.kernel, code.library, compiler::clc::groups::folding_entry(tally.operation)})),
      plan_(code_, true) {}

std::size_t Folder::bytes_in(const Work& work) const {
    return static_cast<std::size_t>(
               std::min<std::uint64_t>(work.objects[tally_.object].count, tally_.reach)) /
           4 * 4;
}

Offer Folder::offer(detail::Device& device, const Work& work, Work& by_groups) {
    constexpr std::size_t most_words = 1 << 22, most_in_one_round = 1024;
    const Bytes& target = work.objects[tally_.object];
    const auto is_target = [&](const Bytes& each) { return each.array == target.array; };
    if (std::ranges::count_if(work.objects, is_target) > 1)
        return {Declined{"an array that it updates with atomics is passed twice"}};
    const std::size_t words = bytes_in(work) / 4, width = words_of_copy(4 * words);
    if (by_groups.items() * static_cast<double>(width) > most_words)
        return {Declined{"it has too many groups for each to count by itself"}};

    const auto copies = static_cast<std::size_t>(by_groups.items());
    has_first_ = copies > most_in_one_round;
    const std::size_t left = has_first_ ? std::min(divide_up(copies, 64), most_in_one_round) : copies;
    try {
        Bytes& own = by_groups.objects[tally_.object];
        own = room_in(last_.copies, target.array->device, left * width);
        if (has_first_) {
            const Bytes fewer =
                std::exchange(own, room_in(first_.copies, target.array->device, copies * width));
            aim(first_, fewer, words, copies, left);
        }
    } catch (const Error& error) {
        if (error.code() != Errc::limit_exceeded && error.code() != Errc::out_of_memory) throw;
        return {Declined{"the device has no room for it"}};
    }
    aim(last_, target, words, left, 1);

    const Offer first = has_first_ ? plan_.offer(device, first_.work) : Offer();
    const Offer last = plan_.offer(device, last_.work);
    return {first.declined ? first.declined : last.declined, first.run + last.run, first.setup + last.setup};
}

void Folder::aim(Round& round, const Bytes& totals, std::size_t words, std::size_t copies,
                 std::size_t left) const {
    Work& work = round.work;
    work.global = {words, left, 1};
    work.local = {1, 1, 1};
    work.objects = {totals, {&*round.copies, 0, round.copies->data.bytes()}};
    work.effort.accesses = static_cast<double>(divide_up(copies, left));
    work.arguments.resize(code_->entry.code.parameters.size());
    const auto pass = [&](FoldArgument which, std::size_t value) {
        work.arguments[code_->entry.first_value_argument() + static_cast<std::size_t>(which)] =
            static_cast<std::uint32_t>(value);
    };
    pass(FoldArgument::width, words_of_copy(4 * words));
    pass(FoldArgument::copies, copies);
    pass(FoldArgument::totals, left);
    pass(FoldArgument::is_last, &round == &last_ ? 1 : 0);
}

std::optional<Declined> Folder::run(detail::Device& device, Journal& journal) {
    const auto fold = [&](Round& round) {
        round.work.journal = &journal;
        const Offer offer = plan_.offer(device, round.work);
        return offer.declined ? offer.declined : plan_.run(device, round.work);
    };
    const std::optional<Declined> declined = has_first_ ? fold(first_) : std::nullopt;
    return declined ? declined : fold(last_);
}

}  // namespace fragpu::clc::groups
