#include "formats/host_array.hpp"

#include "support/text.hpp"

namespace fragpu::formats {

ElementType HostArray::type() const {
    return std::visit([]<class T>(const std::vector<T>&) { return element_traits<T>::type; }, values);
}

Values no_values(ElementType type) {
    switch (type) {
        case ElementType::float64: return std::vector<double>();
        case ElementType::int32: return std::vector<std::int32_t>();
        case ElementType::uint32: return std::vector<std::uint32_t>();
        case ElementType::uint8:
        case ElementType::rgba8: return std::vector<std::uint8_t>();
        default: return std::vector<float>();
    }
}

std::vector<float> as_floats(const Values& values) {
    return std::visit([](const auto& numbers) { return std::vector<float>(numbers.begin(), numbers.end()); },
                      values);
}

std::size_t components_in(ElementType type) {
    if (type == ElementType::vec2) return 2;
    return type == ElementType::vec4 || type == ElementType::rgba8 ? 4 : 1;
}

bool is_integer(ElementType type) {
    return type == ElementType::int32 || type == ElementType::uint32 || type == ElementType::uint8;
}

Shape shape_of(const Extents& extents) { return extents.empty() ? Shape(1) : Shape(extents); }

std::string as_tuple(std::span<const std::size_t> extents) {
    return concat('(', join(extents), extents.size() == 1 ? ",)" : ")");
}

}  // namespace fragpu::formats
