#include "opencl_buffer.hpp"

#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>

#include "fill.hpp"
#include "javascript.hpp"

namespace fragpu::playground {
namespace {

using emscripten::val;

bool has_one_type(const clc::Parameter& parameter) {
    return std::all_of(parameter.scalars.begin(), parameter.scalars.end(),
                       [&](const auto& each) { return each.type == parameter.scalars[0].type; });
}

bool is_colour(const clc::Parameter& parameter) {
    const auto& [path, offset, type] = parameter.scalars[0];
    return path == ".x" && parameter.scalars.size() <= 4 && has_one_type(parameter) &&
           (type == ElementType::float32 || type == ElementType::uint8);
}

/// The type that has just the bytes of an element, if fragpu's arrays have one.
std::optional<ElementType> whole_type_of(const clc::Parameter& parameter) {
    const ElementType type = parameter.scalars[0].type;
    const std::size_t count = parameter.scalars.size();
    if (!has_one_type(parameter) || parameter.bytes != count * detail::size_in_bytes(type))
        return std::nullopt;
    if (count == 1) return type;
    if (type != ElementType::float32 || (count != 2 && count != 4)) return std::nullopt;
    return count == 2 ? ElementType::vec2 : ElementType::vec4;
}

/// One that a run takes for the parameter, and whose size divides an element's.
ElementType part_type_of(const clc::Parameter& parameter) {
    const ElementType type = has_one_type(parameter) ? parameter.scalars[0].type : ElementType::uint32;
    return parameter.bytes % detail::size_in_bytes(type) == 0 ? type : ElementType::uint8;
}

AnyArray filled(const GPU& gpu, const std::string& name, ElementType type, const std::string& fill,
                const Shape& shape) {
    return make_argument(gpu, {.name = name, .type = std::string(to_string(type)), .element = type}, fill,
                         shape);
}

/// The first `count`, which are whole elements of the array.
std::vector<std::byte> first_bytes(const AnyArray& array, std::size_t count) {
    std::vector<std::byte> bytes(count);
    std::visit(
        [&]<class T>(const GPUMemory<T>& memory) {
            memory.read({reinterpret_cast<T*>(bytes.data()), count / sizeof(T)});
        },
        array);
    return bytes;
}

/// Fills an array for each scalar, and puts the elements together on the host.
AnyArray interleaved(const GPU& gpu, const clc::Parameter& parameter, const std::vector<std::string>& fills,
                     const Shape& shape) {
    const std::size_t elements = shape.size();
    std::vector<std::byte> bytes(elements * parameter.bytes);
    for (std::size_t at = 0; at < parameter.scalars.size(); ++at) {
        const auto& [path, offset, type] = parameter.scalars[at];
        const std::string& fill = fills[at % fills.size()];
        if (fill == "0") continue;
        const std::size_t size = detail::size_in_bytes(type);
        const std::vector<std::byte> column =
            first_bytes(filled(gpu, parameter.name, type, fill, shape), elements * size);
        for (std::size_t element = 0; element < elements; ++element)
            std::memcpy(&bytes[element * parameter.bytes + offset], &column[element * size], size);
    }
    return with_element(part_type_of(parameter), [&]<class T>(T) -> AnyArray {
        return gpu.alloc(std::span(reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)));
    });
}

}  // namespace

OpenClBuffer::OpenClBuffer(const GPU& gpu, clc::Parameter parameter, const Shape& shape,
                           const std::vector<std::string>& fills)
    : parameter_(std::move(parameter)), shape_(shape) {
    const std::optional<ElementType> whole = whole_type_of(parameter_);
    memory_ = whole && fills.size() == 1 ? filled(gpu, parameter_.name, *whole, fills[0], shape)
                                         : interleaved(gpu, parameter_, fills, shape);
}

val OpenClBuffer::read(std::string_view path) const {
    const Scalars all = parameter_.scalars;
    const auto named =
        std::find_if(all.begin(), all.end(), [&](const auto& each) { return each.path == path; });
    const Scalars shown = named != all.end()      ? Scalars(&*named, 1)
                          : is_colour(parameter_) ? all
                                                  : all.first(1);
    val result = val::object();
    result.set("values", pick(read_bytes(shape_.size()), shown));
    result.set("shape", extents_of(shape_));
    return result;
}

val OpenClBuffer::preview() const {
    constexpr std::size_t most_scalars = 1024;
    const std::vector<std::byte> bytes =
        read_bytes(std::min(shape_.size(), most_scalars / parameter_.scalars.size()));
    val paths = val::array();
    val columns = val::array();
    for (const clc::Parameter::Scalar& scalar : parameter_.scalars) {
        paths.call<void>("push", scalar.path);
        columns.call<void>("push", pick(bytes, {&scalar, 1}));
    }
    val preview = val::object();
    preview.set("name", parameter_.name);
    preview.set("shape", extents_of(shape_));
    preview.set("paths", paths);
    preview.set("columns", columns);
    return preview;
}

std::vector<std::byte> OpenClBuffer::read_bytes(std::size_t elements) const {
    return first_bytes(memory_, elements * parameter_.bytes);
}

val OpenClBuffer::pick(std::span<const std::byte> bytes, Scalars scalars) const {
    return with_element(scalars[0].type, [&]<class T>(T) {
        std::vector<T> picked(bytes.size() / parameter_.bytes * scalars.size());
        if (scalars.size() * sizeof(T) == parameter_.bytes) {
            std::memcpy(static_cast<void*>(picked.data()), bytes.data(), bytes.size());
            return typed_array(picked);
        }
        T* next = picked.data();
        for (std::size_t element = 0; element < bytes.size(); element += parameter_.bytes) {
            for (const auto& scalar : scalars)
                std::memcpy(static_cast<void*>(next++), &bytes[element + scalar.offset], sizeof(T));
        }
        return typed_array(picked);
    });
}

}  // namespace fragpu::playground
