#include "cli/device_array.hpp"

#include <cstring>
#include <utility>

namespace fragpu::cli {
namespace {

/// Calls `make` with an element of the C++ type for `type`.
template <class Make>
DeviceArray make_array(ElementType type, const Make& make) {
    switch (type) {
        case ElementType::float64: return make(double{});
        case ElementType::int32: return make(std::int32_t{});
        case ElementType::uint32: return make(std::uint32_t{});
        case ElementType::uint8: return make(std::uint8_t{});
        case ElementType::vec2: return make(std::array<float, 2>{});
        case ElementType::vec4: return make(std::array<float, 4>{});
        case ElementType::rgba8: return make(std::array<std::uint8_t, 4>{});
        default: return make(float{});
    }
}

/// Groups numbers into vectors, or takes vectors apart.
template <class To, class From>
std::vector<To> regrouped(const std::vector<From>& from) {
    std::vector<To> to(from.size() * sizeof(From) / sizeof(To));
    if (!to.empty()) std::memcpy(to.data(), from.data(), to.size() * sizeof(To));
    return to;
}

}  // namespace

DeviceArray zeros(const GPU& gpu, ElementType type, const Extents& extents) {
    return make_array(type, [&]<class T>(T) { return gpu.zeros<T>(shape_of(extents)); });
}

DeviceArray upload(const GPU& gpu, ElementType type, const Extents& extents, const Values& values) {
    return make_array(type, [&]<class T>(T) {
        if constexpr (std::is_arithmetic_v<T>) {
            return gpu.alloc(std::get<std::vector<T>>(values), shape_of(extents));
        } else {
            return gpu.alloc(regrouped<T>(std::get<std::vector<typename T::value_type>>(values)),
                             shape_of(extents));
        }
    });
}

HostArray download(const DeviceArray& array, Extents extents) {
    return std::visit(
        [&]<class T>(const GPUMemory<T>& memory) -> HostArray {
            if constexpr (std::is_arithmetic_v<T>) {
                return {std::move(extents), memory.read()};
            } else {
                extents.push_back(std::tuple_size_v<T>);
                return {std::move(extents), regrouped<typename T::value_type>(memory.read())};
            }
        },
        array);
}

}  // namespace fragpu::cli
