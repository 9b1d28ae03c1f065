#include <fragpu/args.hpp>

#include <algorithm>
#include <array>
#include <cstring>

namespace fragpu {

Arg::Arg(std::string name, std::initializer_list<detail::Number> numbers) try
    : name_(std::move(name)), value_(std::vector<double>(numbers.size())) {
    std::ranges::transform(numbers, std::get<std::vector<double>>(value_).begin(), &detail::Number::value);
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

Args::Args(std::initializer_list<Arg> args) try : args_(args) {
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

Args& Args::put(Arg arg) try {
    std::erase_if(args_, [&arg](const Arg& each) { return each.name_ == arg.name_; });
    args_.push_back(std::move(arg));
    return *this;
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

namespace detail {
namespace {

template <class Component, std::size_t Count>
std::vector<double> components(const void* element) {
    std::array<Component, Count> values{};
    std::memcpy(values.data(), element, sizeof values);
    return {values.begin(), values.end()};
}

}  // namespace

std::vector<double> components_of(ElementType type, const void* element) try {
    switch (type) {
        case ElementType::int8: return components<std::int8_t, 1>(element);
        case ElementType::int16: return components<std::int16_t, 1>(element);
        case ElementType::uint16: return components<std::uint16_t, 1>(element);
        case ElementType::int64: return components<std::int64_t, 1>(element);
        case ElementType::uint64: return components<std::uint64_t, 1>(element);
        case ElementType::float16: return components<Half, 1>(element);
        case ElementType::complex128: return components<double, 2>(element);
        case ElementType::float32: return components<float, 1>(element);
        case ElementType::complex64:
        case ElementType::vec2: return components<float, 2>(element);
        case ElementType::vec4: return components<float, 4>(element);
        case ElementType::int32: return components<std::int32_t, 1>(element);
        case ElementType::uint32: return components<std::uint32_t, 1>(element);
        case ElementType::uint8: return components<std::uint8_t, 1>(element);
        case ElementType::float64: return components<double, 1>(element);
        case ElementType::rgba8: break;
    }
    std::vector<double> colour = components<std::uint8_t, 4>(element);
    for (double& channel : colour) channel /= 255;  // As a kernel reads it.
    return colour;
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace detail
}  // namespace fragpu
