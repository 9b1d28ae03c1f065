#include "kernel/prefetch.hpp"

#include <bit>

#include "kernel/accessors.hpp"
#include "kernel/names.hpp"

namespace fragpu::kernel {

Prefetch::Prefetch(const Kernel& kernel, const Variant& variant) : kernel_(kernel), variant_(variant) {
    for (std::size_t at = 0; at < kernel.near_reads.size(); ++at) {
        const NearRead& read = kernel.near_reads[at];
        for (int lane = 0; lane < variant.lanes() && is_prefetched(kernel, variant, read); ++lane) {
            append(values_[static_cast<std::size_t>(lane)], "\n    ", names::near_value(at), " = ",
                   value_of(read, lane), ';');
        }
    }
}

void Prefetch::write_fetches(Listing& listing) const {
    for (const auto& [fetch, name] : fetches_)
        listing.line("    ", fetch.first, ' ', name, " = ", fetch.second, ';');
}

void Prefetch::write_values(Listing& listing, int lane) const {
    const std::string_view lines = values_[static_cast<std::size_t>(lane)];
    if (!lines.empty()) listing.line(lines.substr(1));
}

/// A stride is 4q + r, with r known here. So the read's lane is known too, and its texel is the
/// fragment's own, plus a multiple of each q, plus a constant.
std::string Prefetch::value_of(const NearRead& read, int lane) {
    const std::size_t last_axis = kernel_.signature.indices.size() - 1;
    const ElementType type = kernel_.parameters[read.parameter].element_type;
    const int lanes = lanes_of(type);
    std::string texel = "fragpu_texel";
    if (lanes != variant_.lanes()) append(texel, " * ", variant_.lanes() / lanes);
    int distance = lane + read.offsets[last_axis];
    for (std::size_t axis = 0; axis < last_axis; ++axis) {
        if (read.offsets[axis] == 0) continue;
        distance += read.offsets[axis] * variant_.stride_residues[axis];
        append(texel, " + (fragpu_stride(", axis, ") >> 2) * ", read.offsets[axis] * (4 / lanes));
    }
    const int whole_texels = distance >> std::countr_zero(static_cast<unsigned>(lanes));
    if (whole_texels != 0) append(texel, " + ", whole_texels);

    const std::string texture = names::texture(read.parameter);
    const bool own = texel == "fragpu_texel" && !variant_.arguments[read.parameter].layered;
    const std::string fetch =
        own ? concat("fragpu_fetch_own(", texture, ')')
            : concat("fragpu_fetch(", texture, ", ", names::layout(read.parameter), ", ", texel, ')');
    const auto entry =
        fetches_.try_emplace({texel_type(type), fetch}, concat("fragpu_fetched", fetches_.size())).first;
    return unpack(kernel_.parameters[read.parameter], entry->second, concat(distance & (lanes - 1)));
}

}  // namespace fragpu::kernel
