#include "any_array.hpp"

#include "javascript.hpp"
#include "support/fail.hpp"

namespace fragpu::playground {

AnyArray zeros(const GPU& gpu, ElementType type, const Shape& shape) {
    constexpr std::size_t most_bytes = 512U << 20U;
    if (shape.size() > most_bytes / detail::size_in_bytes(type))
        fail(Errc::out_of_memory, "an array has at most ", most_bytes, " bytes");
    return with_element(type, [&]<class T>(T) { return AnyArray(gpu.zeros<T>(shape)); });
}

Shape shape_of(const AnyArray& array) {
    return std::visit([](const auto& memory) { return memory.shape(); }, array);
}

Output output_of(AnyArray& array) {
    return std::visit([](auto& memory) { return Output(memory); }, array);
}

emscripten::val extents_of(const Shape& shape) {
    emscripten::val extents = emscripten::val::array();
    for (std::size_t axis = 0; axis < shape.rank(); ++axis) extents.call<void>("push", shape[axis]);
    return extents;
}

emscripten::val read_out(const AnyArray& array) {
    emscripten::val read = emscripten::val::object();
    read.set("values", std::visit([](const auto& memory) { return typed_array(memory.read()); }, array));
    read.set("shape", extents_of(shape_of(array)));
    return read;
}

}  // namespace fragpu::playground
