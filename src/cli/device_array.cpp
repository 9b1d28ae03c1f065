#include "cli/device_array.hpp"

#include <cstring>
#include <utility>

namespace fragpu::cli {
namespace {

/// Calls `make` with an element of the C++ type for `type`.
template <std::size_t Index = 0, class Make>
DeviceArray make_array(ElementType type, const Make& make) {
    using T = typename std::variant_alternative_t<Index, DeviceArray>::value_type;
    if constexpr (Index + 1 < std::variant_size_v<DeviceArray>) {
        if (element_traits<T>::type != type) return make_array<Index + 1>(type, make);
    }
    return make(T{});
}

template <class T>
concept HasComponents = requires {
    typename T::value_type;
};

/// Groups numbers into vectors, or takes vectors apart.
template <class To, class From>
std::vector<To> regrouped(const std::vector<From>& from) {
    std::vector<To> to(from.size() * sizeof(From) / sizeof(To));
    if (!to.empty()) std::memcpy(static_cast<void*>(to.data()), from.data(), to.size() * sizeof(To));
    return to;
}

}  // namespace

DeviceArray zeros(const GPU& gpu, ElementType type, const Extents& extents) {
    return make_array(type, [&]<class T>(T) { return gpu.zeros<T>(shape_of(extents)); });
}

DeviceArray upload(const GPU& gpu, ElementType type, HostArray array, const Extents& extents) {
    return make_array(type, [&]<class T>(T) {
        GPUMemory<T> memory;
        if constexpr (HasComponents<T>) {
            array.extents.pop_back();
            memory = gpu.alloc(regrouped<T>(std::get<std::vector<typename T::value_type>>(array.values)),
                               shape_of(array.extents));
        } else {
            memory = gpu.alloc(std::get<std::vector<T>>(array.values), shape_of(array.extents));
        }
        return broadcast_to(memory, shape_of(extents)).eval();
    });
}

HostArray download(const DeviceArray& array, Extents extents) {
    return std::visit(
        [&]<class T>(const GPUMemory<T>& memory) -> HostArray {
            if constexpr (HasComponents<T>) {
                constexpr ElementType type = element_traits<T>::type;
                extents.push_back(components_in(type));
                return {.extents = std::move(extents),
                        .values = regrouped<typename T::value_type>(memory.read()),
                        .is_complex = detail::is_complex(type)};
            } else {
                return {std::move(extents), memory.read()};
            }
        },
        array);
}

}  // namespace fragpu::cli
