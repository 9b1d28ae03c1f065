#include "formats/host_array.hpp"

#include <algorithm>

#include <fragpu/detail/views.hpp>

#include "support/fail.hpp"

namespace fragpu::formats {

ElementType HostArray::type() const {
    return std::visit([]<class T>(const std::vector<T>&) { return element_traits<T>::type; }, values);
}

ElementType HostArray::element() const {
    return !is_complex                      ? type()
           : type() == ElementType::float32 ? ElementType::complex64
                                            : ElementType::complex128;
}

Values no_values(ElementType type) {
    switch (detail::component_type(type)) {
        using enum ElementType;
        case float64: return std::vector<double>();
        case float16: return std::vector<Half>();
        case int8: return std::vector<std::int8_t>();
        case int16: return std::vector<std::int16_t>();
        case int32: return std::vector<std::int32_t>();
        case int64: return std::vector<std::int64_t>();
        case uint8: return std::vector<std::uint8_t>();
        case uint16: return std::vector<std::uint16_t>();
        case uint32: return std::vector<std::uint32_t>();
        case uint64: return std::vector<std::uint64_t>();
        default: return std::vector<float>();
    }
}

void narrow_to_words(HostArray& array) {
    array.values = std::visit(
        [&]<class T>(const std::vector<T>& values) -> Values {
            using Word = std::conditional_t<std::is_same_v<T, std::uint64_t>, std::uint32_t, std::int32_t>;
            const auto bad = std::ranges::find_if(values, [](T value) { return !fits<Word>(+value); });
            if (bad != values.end())
                refuse_value(array.extents, false, static_cast<std::size_t>(bad - values.begin()),
                             concat(+*bad), element_traits<Word>::type);
            return std::vector<Word>(values.begin(), values.end());
        },
        array.values);
}

void refuse_value(const Extents& extents, bool is_column_major, std::size_t position, std::string_view value,
                  ElementType type) {
    const std::size_t rank = extents.size();
    Extents index(rank);
    for (std::size_t step = 0; step < rank; ++step) {
        const std::size_t axis = is_column_major ? step : rank - 1 - step;
        index[axis] = position % extents[axis];
        position /= extents[axis];
    }
    fail(Errc::type_mismatch, "the value ", value, " at [", join(index), "] does not fit in ",
         to_string(type));
}

std::vector<float> as_floats(const Values& values) {
    return std::visit([](const auto& numbers) { return std::vector<float>(numbers.begin(), numbers.end()); },
                      values);
}

std::size_t components_in(ElementType type) {
    return detail::size_in_bytes(type) / detail::size_in_bytes(detail::component_type(type));
}

bool is_integer(ElementType type) {
    return components_in(type) == 1 &&
           std::visit([]<class T>(const std::vector<T>&) { return std::is_integral_v<T>; }, no_values(type));
}

Shape shape_of(const Extents& extents) { return extents.empty() ? Shape(1) : Shape(extents); }

std::string as_tuple(std::span<const std::size_t> extents) {
    return concat('(', join(extents), extents.size() == 1 ? ",)" : ")");
}

}  // namespace fragpu::formats
