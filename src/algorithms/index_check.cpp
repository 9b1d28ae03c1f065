#include "algorithms/index_check.hpp"

#include "algorithms/reduce.hpp"

namespace fragpu::algorithms {

void check_indices(Device& device, std::string_view call, const ArrayData& indices, std::size_t size,
                   const ArrayData& result) {
    if (indices.shape.size() == 0) return;
    // As unsigned numbers, negative indices are the greatest.
    const Source as_unsigned(ElementType::uint32, indices.shape, [&indices](Step& step) {
        step.input("indices", indices).code("#define x_quad indices_texel");
    });
    const auto judge = [call, size, is_signed = indices.type == ElementType::int32](
                           const Bits& greatest) -> std::optional<Error> {
        if (greatest[0] < size) return std::nullopt;
        const std::string value =
            is_signed ? concat(static_cast<std::int32_t>(greatest[0])) : concat(greatest[0]);
        return Error(Errc::out_of_range,
                     concat(call, ": indices[", greatest[2], "] is ", value, ", but the array has ",
                            count_of(size, "element", "elements")));
    };
    result.texture->verdicts.push_back(
        device.failures().check_later(extreme_of(device, as_unsigned, detail::Extreme::greatest), judge));
}

}  // namespace fragpu::algorithms
