#include "clc/direct/fault.hpp"

#include <cstddef>
#include <string>

#include "compiler/clc/direct/variant.hpp"
#include "compiler/clc/general/protocol.hpp"
#include "support/text.hpp"

namespace fragpu::clc::direct {
namespace {

using compiler::clc::Entry;
using compiler::clc::Query;
using compiler::clc::direct::Outline;
using compiler::clc::direct::Site;
using compiler::ir::Op;

// The words of a record.
constexpr std::size_t any_site = 1, any_offset = 2, any_item = 3, site_bytes = 6, offset_bytes = 10;

bool has_lowest_item(const Record& record) { return record[site_bytes] != 0; }

std::uint32_t word_of(const Record& record, std::size_t any, std::size_t first_byte) {
    if (!has_lowest_item(record)) return record[any];
    std::uint32_t word = 0;
    for (std::size_t at = 0; at < 4; ++at) word |= (record[first_byte + at] & 0xFFU) << 8 * at;
    return word;
}

Sizes item_of(const Record& record, std::span<const std::uint32_t> arguments) {
    std::size_t number = 0xFFFFFFU - (record[site_bytes] >> 8U);
    Sizes item{};
    for (std::size_t axis = 0; axis < item.size(); ++axis) {
        const std::size_t count = arguments[Entry::argument_of(Query::global_size, axis)];
        item[axis] = arguments[Entry::argument_of(Query::global_offset, axis)] +
                     (has_lowest_item(record) ? number % count : record[any_item + axis]);
        number /= count;
    }
    return item;
}

}  // namespace

const Site* failed_site(const Outline& outline, const Record& record) {
    constexpr std::uint32_t was_cut = 2;
    return (record[0] & was_cut) != 0 ? nullptr
                                      : &outline.sites.at(word_of(record, any_site, site_bytes) - 1);
}

Error error_of(const Code& code, const Outline& outline, std::span<const std::uint32_t> arguments,
               const Record& record) {
    const Site& site = *failed_site(outline, record);
    const compiler::ir::Instruction& failed = *site.code;
    const Sizes item = item_of(record, arguments);
    if (failed.op == Op::check)
        return fault_of_item(code, failed.offset, item,
                             code.entry.faults[compiler::fault_of(failed).parameter]);
    if (failed.op == Op::branch)
        return fault_of_item(code, site.barrier != nullptr ? site.barrier->offset : failed.offset, item,
                             "waits at a barrier that only some items of its group reach");
    if (failed.op == Op::loop) {
        namespace lowered = compiler::clc::direct;
        const std::uint32_t turns = lowered::most_turns / (site.polls ? lowered::fuel_for_polling : 1);
        const std::string what = concat("is still in a loop after ", turns,
                                        " iterations, which is all that one dispatch may take; "
                                        "launched again, the kernel gets a plan with no such limit");
        return {Errc::limit_exceeded, fault_of_item(code, failed.offset, item, what).what()};
    }
    const auto access = compiler::clc::Access::of(failed);
    const compiler::clc::Object& object = code.entry.objects[access.object];
    const char* verb = failed.op == Op::memory_load ? "reads" : "writes";
    const std::uint32_t offset = word_of(record, any_offset, offset_bytes);
    return fault_of_item(code, failed.offset, item,
                         offset == compiler::clc::general::far_outside
                             ? concat(verb, " far outside '", object.name, "'")
                             : bad_access(object, arguments[Entry::size_argument(access.object)], verb,
                                          static_cast<std::int32_t>(offset), access.bytes));
}

}  // namespace fragpu::clc::direct
