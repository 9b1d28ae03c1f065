#include "formats/png.hpp"
#include "formats/refuses.hpp"

namespace fragpu::formats {
namespace {

TEST(Png, AWrongSizeIsNotEncoded) {
    const Picture too_few{.width = 2, .height = 2, .channels = 3, .bytes = {1, 2, 3, 4}};
    EXPECT_TRUE(refuses([&] { encode_png(too_few); }, "4 bytes are not a picture of 2 x 2"));
    EXPECT_TRUE(refuses([&] { encode_png({.height = 2}); }, "0 x 2 pixels"));
}

}  // namespace
}  // namespace fragpu::formats
