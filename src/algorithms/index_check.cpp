#include "algorithms/index_check.hpp"

#include "algorithms/reduce.hpp"

namespace fragpu::algorithms {

void check_indices(Device& device, IndexLimit limit, const ArrayData& indices, const ArrayData& result) {
    if (indices.shape.size() == 0) return;
    // As unsigned numbers, negative indices are the greatest.
    const Source as_unsigned(ElementType::uint32, indices.shape, [&indices](Step& step) {
        step.input("indices", indices).code("#define x_quad indices_texel");
    });
    const auto judge = [limit = std::move(limit), is_signed = indices.type == ElementType::int32](
                           const Bits& greatest) -> std::optional<Error> {
        if (greatest[0] < limit.count) return std::nullopt;
        std::int64_t value = is_signed ? std::int64_t{static_cast<std::int32_t>(greatest[0])} : greatest[0];
        if (value < 0 && limit.were_wrapped) value -= static_cast<std::int64_t>(limit.count);
        return Error(Errc::out_of_range,
                     concat(limit.call, ": indices[", greatest[2], "] is ", value, ", but ", limit.holder,
                            " has ", count_of(limit.count, "element", "elements")));
    };
    result.texture->verdicts.push_back(
        device.failures().check_later(extreme_of(device, as_unsigned, detail::Extreme::greatest), judge));
}

}  // namespace fragpu::algorithms
