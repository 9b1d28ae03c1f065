#include "clc/direct/trial.hpp"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "core/device.hpp"
#include "core/storage_copy.hpp"
#include "gl/storage_transfer.hpp"

namespace fragpu::clc::direct {

std::optional<Record> try_on_arrays(detail::Device& device, std::span<const ArrayUse> arrays,
                                    detail::GridDispatch dispatch) {
    gl::Driver& driver = device.driver();
    std::vector<std::pair<ArrayUse, std::shared_ptr<gl::StorageBuffer>>> copies;
    for (ArrayUse use : arrays) {
        use.count = std::min(use.count, use.array->data.bytes() - use.first);
        if (!use.is_written || use.count == 0) continue;
        copies.emplace_back(use, device.pool().storage(Mirror::bound_bytes(use.count)));
        copy_in_storage(device, *Mirror(*use.array).storage(), use.first, *copies.back().second, 0,
                        use.count);
    }
    Record record{};
    const std::shared_ptr<gl::StorageBuffer> evidence = device.pool().storage(sizeof(record));
    gl::clear(driver, *evidence, 0, sizeof(record));
    dispatch.buffers.push_back({evidence, sizeof(record), true});
    submit_on_arrays(device, arrays, std::move(dispatch));
    gl::download(driver, *evidence, 0, std::as_writable_bytes(std::span(record)));
    if (record[0] == 0) return std::nullopt;
    for (const auto& [use, copy] : copies)
        copy_in_storage(device, *copy, 0, *Mirror(*use.array).storage_to_write(use.first, use.count),
                        use.first, use.count);
    return record;
}

}  // namespace fragpu::clc::direct
