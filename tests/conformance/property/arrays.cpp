#include "conformance/property/arrays.hpp"

#include <algorithm>
#include <cstring>

namespace fragpu::property {
namespace {

using enum ElementType;

template <class To, class From>
std::vector<To> recast(const std::vector<From>& from) {
    std::vector<To> to(from.size() * sizeof(From) / sizeof(To));
    if (!to.empty()) std::memcpy(to.data(), from.data(), to.size() * sizeof(To));
    return to;
}

/// Calls `use` with a value of the type of one component.
template <class Use>
auto with_component(ElementType type, const Use& use) {
    switch (type) {
        case int32: return use(std::int32_t{});
        case uint32: return use(std::uint32_t{});
        case uint8:
        case rgba8: return use(std::uint8_t{});
        case float64: return use(double{});
        default: return use(float{});
    }
}

template <class T>
std::vector<T> elements_of(const Numbers& numbers) {
    return recast<T>(to_bytes(element_traits<T>::type, numbers));
}

template <class T>
Numbers numbers_of(const std::vector<T>& elements) {
    return from_bytes(element_traits<T>::type, recast<std::uint8_t>(elements));
}

template <std::size_t Index = 0>
DeviceArray::Memory empty_memory(ElementType type) {
    if constexpr (Index + 1 < std::variant_size_v<DeviceArray::Memory>) {
        if (static_cast<std::size_t>(type) != Index) return empty_memory<Index + 1>(type);
    }
    return DeviceArray::Memory(std::in_place_index<Index>);
}

}  // namespace

std::size_t components_of(ElementType type) {
    return type == vec2 ? 2 : type == vec4 || type == rgba8 ? 4 : 1;
}

std::vector<std::uint8_t> to_bytes(ElementType type, const Numbers& numbers) {
    return with_component(type, [&]<class T>(T) {
        return recast<std::uint8_t>(std::vector<T>(numbers.begin(), numbers.end()));
    });
}

Numbers from_bytes(ElementType type, const std::vector<std::uint8_t>& bytes) {
    return with_component(type, [&]<class T>(T) {
        const std::vector<T> components = recast<T>(bytes);
        return Numbers(components.begin(), components.end());
    });
}

testing::AssertionResult same_numbers(const Numbers& found, const Numbers& expected) {
    if (found.size() != expected.size())
        return testing::AssertionFailure() << found.size() << " numbers, not " << expected.size();
    const auto [wrong, right] = std::mismatch(found.begin(), found.end(), expected.begin());
    if (wrong == found.end()) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << "number " << wrong - found.begin() << " is " << *wrong << ", not " << *right;
}

ElementType random_type(Random& random, bool doubles) {
    const ElementType type = random.pick({float32, vec2, vec4, int32, uint32, uint8, rgba8, float64});
    return type == float64 && !doubles ? vec2 : type;
}

Shape random_shape(Random& random, std::size_t rank) {
    std::vector<std::size_t> extents(rank);
    for (std::size_t& extent : extents) extent = 1 + random.below(rank == 1 ? 70 : 20 / rank);
    const std::size_t axis = random.below(rank);
    const std::size_t others = Shape(extents).size() / extents[axis];
    if (random.one_in(3)) {
        const auto size = random.pick<std::size_t>({16, 64, 256, 1024, 4096, 16384, 17000});
        extents[axis] = std::max<std::size_t>(size / others, 2) - 1 + random.below(3);
    } else if (random.one_in(12)) {
        extents[axis] = 0;
    }
    return Shape(extents);
}

Numbers random_elements(Random& random, ElementType type, std::size_t count) {
    Numbers numbers(count * components_of(type));
    for (double& number : numbers) {
        const std::uint32_t bits = random.bits();
        number = with_component(type, [bits]<class T>(T) {
            return std::is_integral_v<T> ? static_cast<double>(static_cast<T>(bits)) : bits % 65 * 0.25 - 8;
        });
        if (type == float64) number += (bits >> 16) * 0x1p-44;
    }
    return numbers;
}

DeviceArray::DeviceArray(const GPU& gpu, const HostArray& values) : memory_(empty_memory(values.type)) {
    std::visit(
        [&]<class T>(GPUMemory<T>& memory) {
            memory = gpu.alloc(elements_of<T>(values.numbers), values.shape);
        },
        memory_);
}

DeviceArray DeviceArray::zeros(const GPU& gpu, ElementType type, const Shape& shape) {
    DeviceArray array;
    array.memory_ = empty_memory(type);
    std::visit([&]<class T>(GPUMemory<T>& memory) { memory = gpu.zeros<T>(shape); }, array.memory_);
    return array;
}

Shape DeviceArray::shape() const {
    return std::visit([](const auto& memory) { return memory.shape(); }, memory_);
}

Numbers DeviceArray::read() const {
    return std::visit([](const auto& memory) { return numbers_of(memory.read()); }, memory_);
}

Numbers DeviceArray::read(std::size_t count, std::size_t offset) const {
    return std::visit(
        [&]<class T>(const GPUMemory<T>& memory) {
            std::vector<T> elements(count);
            memory.read(elements, offset);
            return numbers_of(elements);
        },
        memory_);
}

std::function<Numbers()> DeviceArray::read_async() const {
    return std::visit(
        [](const auto& memory) -> std::function<Numbers()> {
            return [pending = memory.read_async()] { return numbers_of(pending.get()); };
        },
        memory_);
}

void DeviceArray::write(const Numbers& numbers, std::size_t offset) {
    std::visit([&]<class T>(GPUMemory<T>& memory) { memory.write(elements_of<T>(numbers), offset); },
               memory_);
}

void DeviceArray::reshape(const Shape& shape) {
    std::visit([&](auto& memory) { memory.reshape(shape); }, memory_);
}

DeviceArray DeviceArray::clone() const {
    DeviceArray copy;
    std::visit([&](const auto& memory) { copy.memory_ = memory.clone(); }, memory_);
    return copy;
}

void DeviceArray::free() {
    std::visit([](auto& memory) { memory.free(); }, memory_);
}

Output DeviceArray::output() {
    return std::visit([](auto& memory) { return Output(memory); }, memory_);
}

void DeviceArray::pass_as(const std::string& name, Args& args) const {
    std::visit([&](const auto& memory) { args.set(name, memory); }, memory_);
}

}  // namespace fragpu::property
