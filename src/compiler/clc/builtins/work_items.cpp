// What a work-item can ask, and how it waits for the others.
#include <algorithm>
#include <array>

#include "compiler/clc/builtins/call.hpp"

namespace fragpu::compiler::clc::code {

Parts query(const Call& call) {
    if (call.arguments.empty()) return {{ir::Type::u32, call.item.query(Query::dimensions, 0)}};
    // In the order of Query.
    constexpr std::array<std::string_view, 7> names = {"get_global_id",    "get_local_id",   "get_group_id",
                                                       "get_global_size",  "get_local_size", "get_num_groups",
                                                       "get_global_offset"};
    const auto what = static_cast<Query>(std::ranges::find(names, call.name.stem) - names.begin());
    Number answer = call.uint_of(what >= Query::global_size && what <= Query::groups ? 1 : 0);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const ir::Value is_meant =
            call.numbers.binary(Operator::equal, call.scalar(0), call.uint_of(axis)).low;
        if (!is_meant->is(0))
            answer = call.numbers.select(is_meant, {ir::Type::u32, call.item.query(what, axis)}, answer);
    }
    return {answer};
}

Parts barrier(const Call& call) {
    call.item.barrier();
    return {};
}

/// Every plan keeps an item's accesses in their order, so a fence asks for no more than a prefetch does.
Parts hint(const Call& /*call*/) { return {}; }

}  // namespace fragpu::compiler::clc::code
