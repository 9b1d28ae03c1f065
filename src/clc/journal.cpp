#include "clc/journal.hpp"

#include <algorithm>
#include <utility>

#include "core/copy.hpp"

namespace fragpu::clc {

void Journal::hold_arrays_of(const Work& work) {
    snapshots_.clear();
    for (const Bytes& object : work.objects) {
        if (object.array != nullptr && whole_record_of(*object.array) == records_.end())
            records_.push_back({object.array, object.array->data});
    }
}

detail::ArrayState& Journal::snapshot_of(const detail::ArrayState& array) {
    return snapshots_.emplace_back(array.device, array.data);
}

void Journal::make_way_for(const detail::ArrayData& values, detail::ArrayState& array, std::size_t first) {
    for (detail::ArrayState& snapshot : snapshots_) snapshot.data.texture.reset();
    const auto record = whole_record_of(array);
    if (record == records_.end() || record->values.texture != array.data.texture) return;
    std::size_t kept = values.bytes();
    for (const Record& each : records_) kept += each.array == &array && each.first ? each.values.bytes() : 0;
    if (kept > array.data.bytes()) return;
    detail::ArrayData replaced = allocate(device_, values.type, values.shape);
    copy_from_run(device_, array.data, first, replaced);
    *record = {&array, std::move(replaced), first};
}

void Journal::take_back() {
    snapshots_.clear();
    for (; !records_.empty(); records_.pop_back()) {
        const auto& [array, values, first] = records_.back();
        if (!first) {
            array->data = values;
            continue;
        }
        if (array->data.is_shared()) array->data = copy_of(device_, array->data);
        copy_to_run(device_, values, array->data, *first);
    }
}

std::vector<Journal::Record>::iterator Journal::whole_record_of(const detail::ArrayState& array) {
    return std::ranges::find_if(records_,
                                [&](const Record& each) { return each.array == &array && !each.first; });
}

}  // namespace fragpu::clc
