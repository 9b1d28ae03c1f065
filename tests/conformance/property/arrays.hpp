// Arrays whose element type is chosen at run time, on the host and on the device.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

#include <fragpu/fragpu.hpp>

#include "conformance/sampling.hpp"

namespace fragpu::property {

/// The components of elements, one after another. A double holds each exactly; an rgba8's are 0 to 255.
using Numbers = std::vector<double>;

std::size_t components_of(ElementType type);
std::vector<std::uint8_t> to_bytes(ElementType type, const Numbers& numbers);
Numbers from_bytes(ElementType type, const std::vector<std::uint8_t>& bytes);

testing::AssertionResult same_numbers(const Numbers& found, const Numbers& expected);

/// Any type that the driver has.
ElementType random_type(Random& random, bool doubles);

/// Mostly small; sometimes empty, or on either side of a full texture, or more than a 64-texel texture holds.
Shape random_shape(Random& random, std::size_t rank);

/// Any integers. Floats are quarters from -8 to 8, and doubles add to those a part that no float could.
Numbers random_elements(Random& random, ElementType type, std::size_t count);

struct HostArray {
    ElementType type = ElementType::float32;
    Shape shape;
    Numbers numbers;
};

/// Each member calls GPUMemory's of the same name.
class DeviceArray {
public:
    DeviceArray() = default;
    DeviceArray(const GPU& gpu, const HostArray& values);
    static DeviceArray zeros(const GPU& gpu, ElementType type, const Shape& shape);

    Shape shape() const;
    Numbers read() const;
    Numbers read(std::size_t count, std::size_t offset) const;
    std::function<Numbers()> read_async() const;
    void write(const Numbers& numbers, std::size_t offset);
    void reshape(const Shape& shape);
    DeviceArray clone() const;
    void free();

    Output output();
    void pass_as(const std::string& name, Args& args) const;

    template <class... Types>
    using AnyOf = std::variant<GPUMemory<Types>...>;
    /// In the order of ElementType.
    using Memory = AnyOf<float, std::array<float, 2>, std::array<float, 4>, std::int32_t, std::uint32_t,
                         std::uint8_t, std::array<std::uint8_t, 4>, double>;

private:
    Memory memory_;
};

}  // namespace fragpu::property
