#include "any_array.hpp"

#include "javascript.hpp"
#include "support/fail.hpp"

namespace fragpu::playground {
namespace {

template <std::size_t Index = 0>
AnyArray zeros_of(const GPU& gpu, ElementType type, const Shape& shape) {
    using T = typename std::variant_alternative_t<Index, AnyArray>::value_type;
    if constexpr (Index + 1 < std::variant_size_v<AnyArray>) {
        if (element_traits<T>::type != type) return zeros_of<Index + 1>(gpu, type, shape);
    }
    return gpu.zeros<T>(shape);
}

}  // namespace

AnyArray zeros(const GPU& gpu, ElementType type, const Shape& shape) {
    constexpr std::size_t most_bytes = 512U << 20U;
    if (shape.size() > most_bytes / detail::size_in_bytes(type))
        fail(Errc::out_of_memory, "an array has at most ", most_bytes, " bytes");
    return zeros_of(gpu, type, shape);
}

Shape shape_of(const AnyArray& array) {
    return std::visit([](const auto& memory) { return memory.shape(); }, array);
}

Output output_of(AnyArray& array) {
    return std::visit([](auto& memory) { return Output(memory); }, array);
}

emscripten::val read_out(const AnyArray& array) {
    using emscripten::val;
    const Shape shape = shape_of(array);
    val extents = val::array();
    for (std::size_t axis = 0; axis < shape.rank(); ++axis) extents.call<void>("push", shape[axis]);
    val read = val::object();
    read.set("values", std::visit([](const auto& memory) { return typed_array(memory.read()); }, array));
    read.set("shape", extents);
    return read;
}

}  // namespace fragpu::playground
