#include <fragpu/shape.hpp>

#include <cstdint>
#include <vector>

#include "support/fails_with.hpp"

namespace fragpu {
namespace {

TEST(Shape, ConvertsFromAnyIntegers) {
    const Shape shape = {std::size_t{2}, 3, std::uint8_t{4}, 5L};
    EXPECT_EQ(shape.rank(), 4U);
    EXPECT_EQ(shape.size(), 120U);
    EXPECT_EQ(shape[2], 4U);
    EXPECT_EQ(to_string(shape), "{2, 3, 4, 5}");
    EXPECT_EQ(Shape(), Shape(0));
    EXPECT_NE(Shape(6), Shape(6, 1));
}

TEST(Shape, IsMadeFromASpan) {
    const std::vector<std::size_t> sizes = {2, 3};
    const std::vector<int> ints = {2, 3};
    EXPECT_EQ(Shape(sizes), Shape(2, 3));
    EXPECT_EQ(Shape(std::span(sizes)), Shape(2, 3));
    EXPECT_EQ(Shape(std::span(ints)), Shape(2, 3));
}

TEST(Shape, RefusesWhatNoArrayCanBe) {
    EXPECT_ERROR(bad_argument, "-1", Shape(3, -1));
    EXPECT_ERROR(limit_exceeded, "2147483648", Shape(std::uint64_t{1} << 31U));
    EXPECT_ERROR(limit_exceeded, "{65536, 65536, 65536, 65536}", Shape(65536, 65536, 65536, 65536));
    EXPECT_ERROR(shape_mismatch, "4 axes", Shape(std::vector<std::size_t>(5, 1)));
    EXPECT_ERROR(shape_mismatch, "one axis", Shape(std::vector<std::size_t>()));
    EXPECT_ERROR(out_of_range, "axis 2", Shape(2, 3)[2]);
    EXPECT_EQ(Shape(Shape::max_size, Shape::max_size, 0).size(), 0U);
}

}  // namespace
}  // namespace fragpu
