#include "clc/addresses.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "support/fail.hpp"

namespace fragpu::clc {

void add_addresses(Work& work, const Code& code) {
    using compiler::clc::Entry;
    constexpr std::uint64_t alignment = 128;
    const std::vector<Bytes>& objects = work.objects;
    const auto first_name = [&](std::size_t at) {
        const auto found = std::ranges::find(objects, objects[at].array, &Bytes::array);
        return objects[at].array == nullptr ? at : static_cast<std::size_t>(found - objects.begin());
    };
    const auto room_of = [&](std::size_t at) -> std::uint64_t {
        const detail::ArrayState* array = objects[at].array;
        if (first_name(at) < at ||
            (array == nullptr && code.entry.objects[at].space != compiler::clc::Space::local))
            return 0;
        return ((array != nullptr ? array->data.bytes() : objects[at].count) / alignment + 2) * alignment;
    };
    std::uint64_t end = Entry::first_address;
    for (std::size_t at = 0; at < objects.size(); ++at) end += room_of(at);
    if (end > UINT32_MAX) {
        fail(Errc::limit_exceeded, "the buffers of OpenCL kernel '", code.kernel.name,
             "' do not fit the 4 GiB that its addresses can reach");
    }
    const std::uint64_t spare = INT32_MAX - std::min<std::uint64_t>(end, INT32_MAX);
    const std::uint64_t gap = spare / (objects.size() + 1) / alignment * alignment;
    std::uint64_t next = Entry::first_address;
    for (std::size_t at = 0; at < objects.size(); ++at) {
        std::uint64_t start = 0;
        if (const std::size_t first = first_name(at); first < at) {
            start = work.arguments[Entry::address_argument(first)] - objects[first].first;
        } else if (const std::uint64_t room = room_of(at); room > 0) {
            start = next + gap;
            next = start + room;
        }
        work.arguments[Entry::address_argument(at)] = static_cast<std::uint32_t>(start + objects[at].first);
        work.arguments[Entry::size_argument(at)] = static_cast<std::uint32_t>(objects[at].count);
    }
}

}  // namespace fragpu::clc
