#include "gl/layout.hpp"

#include <bit>

#include "support/fails_with.hpp"

namespace fragpu::gl {
namespace {

Layout layout(std::size_t texels, std::size_t max_side = 16384) {
    return layout_for(TexelFormat::rgba32f, texels, max_side, 2048);
}

TEST(Layout, IsTheSmallestPowerOfTwoSquare) {
    EXPECT_EQ(layout(0), (Layout{TexelFormat::rgba32f, 1, 1, 1}));
    for (std::size_t side = 1; side <= 512; side *= 2) {
        EXPECT_EQ(layout(side * side), (Layout{TexelFormat::rgba32f, side, side, 1}));
        EXPECT_EQ(layout(side * side + 1), (Layout{TexelFormat::rgba32f, 2 * side, 2 * side, 1}));
    }
}

TEST(Layout, WastesLittleOnLargeArrays) {
    for (const std::size_t max_side : {2048U, 4096U, 16384U, 32768U}) {
        for (std::size_t texels = (1U << 20U) + 1; texels < (1U << 31U); texels += texels / 37) {
            const Layout found = layout(texels, max_side);
            ASSERT_GE(found.bytes(), texels * 16);
            ASSERT_LE(found.bytes(), texels * 17) << texels << " texels";
            ASSERT_LE(std::max(found.width, found.height), max_side);
            ASSERT_TRUE(!found.layered() || std::has_single_bit(found.height));
        }
    }
}

TEST(Layout, RefusesMoreLayersThanTheDriverHas) {
    EXPECT_EQ(layout(64 * 64 * 2048, 64).layers, 2048U);
    EXPECT_ERROR(limit_exceeded, "2049 texture layers", layout(64 * 64 * 2048 + 1, 64));
}

TEST(Layout, BlocksCoverAnyRangeExactlyOnce) {
    const Layout small{TexelFormat::rgba32f, 4, 4, 3};
    for (std::size_t first = 0; first <= 48; ++first) {
        for (std::size_t end = first; end <= 48; ++end) {
            std::size_t next = first;
            for_each_block(small, first, end, 3, [&](const Block& block) {
                ASSERT_EQ(block.first, next);
                ASSERT_EQ(static_cast<std::size_t>(block.layer * 16 + block.y * 4 + block.x), next);
                ASSERT_TRUE(block.x + block.width <= 4 && block.y + block.height <= 4 && block.height <= 3);
                ASSERT_TRUE(block.height == 1 || block.width == 4);
                next += block.texels();
            });
            ASSERT_EQ(next, end);
        }
    }
}

}  // namespace
}  // namespace fragpu::gl
