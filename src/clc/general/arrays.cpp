#include "clc/general/arrays.hpp"

#include <algorithm>
#include <optional>

#include "core/copy.hpp"
#include "gl/transfer.hpp"
#include "support/fail.hpp"

namespace fragpu::clc::general {
namespace {

using compiler::clc::Entry;
using compiler::clc::Space;

constexpr std::size_t most_local_bytes = std::size_t{4} << 20U;

}  // namespace

Arrays::Arrays(detail::Device& device, const Entry& entry, const Work& work)
    : places_(entry.objects.size()), first_texels_(entry.objects.size()) {
    const std::vector<Use> uses = compiler::clc::uses_in(entry);
    std::vector<std::optional<std::size_t>> array_of(uses.size());
    for (std::size_t at = 0; at < uses.size(); ++at) {
        const Bytes& object = work.objects[at];
        const std::uint32_t address = work.arguments[Entry::address_argument(at)];
        places_[at] = {at, 0};  // Any texture will do for an object of which every access is a fault.
        if (object.count == 0 || !uses[at].is_used()) continue;
        if (entry.objects[at].space == Space::local) {
            const std::size_t array = add(local_, uses[at]);
            array_of[at] = array;
            regions_.push_back({address, object.count, {array, local_bytes_}});
            first_texels_[at] = static_cast<std::uint32_t>(local_texels());
            local_bytes_ += round_up(object.count, 16);
        } else if (object.array != nullptr) {
            detail::ArrayData& data = object.array->data;
            const std::size_t array = add(data, uses[at]);
            array_of[at] = array;
            places_[at].memory =
                static_cast<std::size_t>(std::ranges::find(array_of, array) - array_of.begin());
            if (places_[at].memory == at)
                regions_.push_back(
                    {static_cast<std::uint32_t>(address - object.first), data.bytes(), {array, 0}});
            first_texels_[at] =
                static_cast<std::uint32_t>(object.first / texel_bytes(texel_format(data.type)));
            device.failures().refuse_unless_sound(data.texture->verdicts);
        }
    }

    if (local_bytes_ > 0) {
        const std::size_t groups = divide_up(most_local_bytes, local_bytes_);
        groups_ = 1;
        for (std::size_t axis = 0; axis < work.global.size(); ++axis) {
            const std::uint64_t more = std::uint64_t{groups_} * (work.global[axis] / work.local[axis]);
            groups_ = static_cast<std::size_t>(std::min<std::uint64_t>(more, groups));
        }
        local_ = allocate(device, ElementType::uint32, groups_ * local_bytes_ / 4);
        gl::clear(device.driver(), *local_.texture);
    }
    for (Region& region : regions_) region.bytes_a_group = is_local(region.start.array) ? local_bytes_ : 0;
    for (const Array& array : arrays_) {
        if (array.use.is_written() && array.data->is_shared()) *array.data = copy_of(device, *array.data);
    }

    choose_sampled(device.driver().capabilities.info.max_arrays - 1);
    for (std::size_t at = 0; at < uses.size(); ++at) {
        if (!array_of[at]) continue;
        const auto end = arrays_.begin() + static_cast<std::ptrdiff_t>(*array_of[at]);
        const auto before =
            std::count_if(arrays_.begin(), end, [](const Array& each) { return each.is_sampled; });
        places_[at].texture =
            end->is_sampled ? std::optional(static_cast<std::size_t>(before) + 1) : std::nullopt;
    }
}

std::size_t Arrays::add(detail::ArrayData& data, const Use& use) {
    const auto at =
        static_cast<std::size_t>(std::ranges::find(arrays_, &data, &Array::data) - arrays_.begin());
    if (at == arrays_.size()) arrays_.push_back({&data});
    arrays_[at].use.add(use);
    return at;
}

/// Those that are read most.
void Arrays::choose_sampled(std::size_t units) {
    std::vector<Array*> read;
    for (Array& array : arrays_) {
        if (array.use.loads > 0) read.push_back(&array);
    }
    std::stable_sort(read.begin(), read.end(),
                     [](const Array* a, const Array* b) { return a->use.loads > b->use.loads; });
    read.resize(std::min(read.size(), units));
    for (Array* array : read) array->is_sampled = true;
}

std::vector<detail::ArrayData> Arrays::sampled() const {
    std::vector<detail::ArrayData> textures;
    for (const Array& array : arrays_) {
        if (array.is_sampled) textures.push_back(*array.data);
    }
    return textures;
}

Arrays::Location Arrays::locate(std::uint32_t address, std::size_t group) const {
    for (const Region& region : regions_) {
        const std::uint32_t offset = address - region.address;
        if (offset < region.bytes)
            return {region.start.array, region.start.byte + group * region.bytes_a_group + offset};
    }
    // The shader has checked the address, so the fragments that shared a pass must have disagreed.
    fail(Errc::check_failed, "an OpenCL kernel's stores depend on a variable that it has not set");
}

}  // namespace fragpu::clc::general
