#include <cstring>

#include <fragpu/opengl.hpp>

#include "conformance/host.hpp"

namespace fragpu {
namespace {

class Drawing : public testing::Test {
protected:
    void TearDown() override { EXPECT_EQ(host.gl.GetError(), GLenum{GL_NO_ERROR}); }

    /// All four channels of each pixel, bottom row first.
    template <class T>
    std::vector<T> pixels(GLuint texture, int width, int height, GLenum format, GLenum type) const {
        std::vector<T> values(static_cast<std::size_t>(4 * width * height));
        host.gl.BindFramebuffer(GL_READ_FRAMEBUFFER, host.make(host.gl.GenFramebuffers));
        host.gl.FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
        host.gl.ReadPixels(0, 0, width, height, format, type, values.data());
        return values;
    }

    GLuint make_buffer(const Bytes& bytes) const {
        const GLuint buffer = host.make(host.gl.GenBuffers);
        host.gl.BindBuffer(GL_ARRAY_BUFFER, buffer);
        host.gl.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes.size()), bytes.data(),
                           GL_STATIC_DRAW);
        return buffer;
    }

    /// ES can only map a buffer, and WebGL only copy from one.
    template <class T>
    std::vector<T> bound_buffer(std::size_t size) const {
        std::vector<T> values(size);
        const auto bytes = static_cast<GLsizeiptr>(size * sizeof(T));
        if (in_browser) {
            host.gl.GetBufferSubData(GL_ARRAY_BUFFER, 0, bytes, values.data());
        } else {
            std::copy_n(
                static_cast<const T*>(host.gl.MapBufferRange(GL_ARRAY_BUFFER, 0, bytes, GL_MAP_READ_BIT)),
                size, values.begin());
            host.gl.UnmapBuffer(GL_ARRAY_BUFFER);
        }
        return values;
    }

    /// The array's bytes arrive, and those on either side stay.
    template <class T>
    void expect_buffer_copy(const std::vector<T>& values) const {
        Bytes expected(8 + values.size() * sizeof(T) + 20, 0xEE);
        copy_to_buffer(adopted.alloc(values), make_buffer(expected), 8);
        std::memcpy(&expected[8], values.data(), values.size() * sizeof(T));
        EXPECT_TRUE(same_bits(bound_buffer<std::uint8_t>(expected.size()), expected));
    }

    template <class T>
    void expect_round_trip(const std::vector<T>& values, const Shape& shape, GLenum internal, GLenum format,
                           GLenum type) const {
        const GLuint texture = host.make_texture(internal, format, type, static_cast<int>(shape[1]),
                                                 static_cast<int>(shape[0]), nullptr);
        copy_to_texture(adopted.alloc(values, shape), texture);
        const GPUMemory<T> back = from_texture<T>(adopted, texture, shape);
        EXPECT_EQ(back.shape(), shape);
        EXPECT_TRUE(same_bits(back.read(), values));
    }

    Host host;
    GPU adopted = host.adopt();
};

TEST_F(Drawing, RowZeroIsRowZeroAndOtherPixelsStay) {
    const Floats nines(4 * 2 * 3, 9);
    const GLuint texture = host.make_texture(GL_RGBA32F, GL_RGBA, GL_FLOAT, 2, 3, nines.data());
    copy_to_texture(adopted.alloc(counting(2), {2, 1}), texture);
    EXPECT_EQ(pixels<float>(texture, 2, 3, GL_RGBA, GL_FLOAT),
              (Floats{1, 0, 0, 1, 9, 9, 9, 9, 2, 0, 0, 1, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9}));
}

TEST_F(Drawing, ATextureIsReadWhateverItsFilters) {
    const GLuint texture = host.make_texture(GL_R32F, GL_RED, GL_FLOAT, 3, 3, counting(9).data());
    EXPECT_EQ(from_texture<float>(adopted, texture, {3, 3}).read(), counting(9));
    EXPECT_EQ(from_texture<float>(adopted, texture, {2, 2}).read(), (Floats{1, 2, 4, 5}));
    EXPECT_EQ(from_texture<Vec4>(adopted, texture, 2).read(),
              (std::vector<Vec4>{{1, 0, 0, 1}, {2, 0, 0, 1}}));
    EXPECT_EQ(from_texture<float>(adopted, texture, 0).size(), 0U);
}

TEST_F(Drawing, ColoursAndFloatsMeetInANormalisedTexture) {
    const GLuint texture = host.make_texture(GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 1, 1, nullptr);
    copy_to_texture(adopted.alloc(std::vector<Vec4>{{0.2F, 2, -1, 1}}), texture);
    EXPECT_EQ(pixels<std::uint8_t>(texture, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE), (Bytes{51, 255, 0, 255}));
    copy_to_texture(adopted.alloc(std::vector<Rgba8>{{1, 2, 3, 4}}), texture);
    EXPECT_EQ(pixels<std::uint8_t>(texture, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE), (Bytes{1, 2, 3, 4}));
}

TEST_F(Drawing, EveryElementTypeMakesTheRoundTrip) {
    expect_round_trip(counting(131 * 133), {131, 133}, GL_R32F, GL_RED, GL_FLOAT);
    expect_round_trip(counting<std::int32_t>(15, INT32_MIN), {3, 5}, GL_R32I, GL_RED_INTEGER, GL_INT);
    expect_round_trip(counting<std::uint32_t>(15, 4'000'000'000), {3, 5}, GL_R32UI, GL_RED_INTEGER,
                      GL_UNSIGNED_INT);
    expect_round_trip(counting<std::uint8_t>(255), {15, 17}, GL_R8, GL_RED, GL_UNSIGNED_BYTE);
    expect_round_trip(counting<std::uint8_t>(255), {15, 17}, GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE);
    expect_round_trip(std::vector<Vec2>{{1, 2}, {3, 4}, {5, 6}}, {3, 1}, GL_RG32F, GL_RG, GL_FLOAT);
    expect_round_trip(std::vector<Vec4>{{1, 2, 3, 4}, {5, 6, 7, 8}}, {1, 2}, GL_RGBA32F, GL_RGBA, GL_FLOAT);
    expect_round_trip(std::vector<Rgba8>{{1, 2, 3, 4}, {5, 6, 7, 255}}, {2, 1}, GL_RGBA8, GL_RGBA,
                      GL_UNSIGNED_BYTE);
}

TEST_F(Drawing, ABufferGetsExactlyTheArraysBytes) {
    for (const std::size_t size : {1U, 8U, 20003U}) {
        expect_buffer_copy(counting<std::int16_t>(1001, -500));
        expect_buffer_copy(counting(size));
        expect_buffer_copy(counting<double>(size));
        expect_buffer_copy(counting<std::uint8_t>(size));
    }
}

TEST_F(Drawing, AnExpressionStandsForAnArray) {
    const auto doubled = 2 * adopted.alloc(counting(6), {2, 3});
    const Floats expected = {2, 4, 6, 8, 10, 12};
    const GLuint texture = host.make_texture(GL_R32F, GL_RED, GL_FLOAT, 3, 2, nullptr);
    copy_to_texture(doubled, texture);
    EXPECT_EQ(from_texture<float>(adopted, texture, {2, 3}).read(), expected);

    copy_to_buffer(doubled, make_buffer(Bytes(24)));
    EXPECT_EQ(bound_buffer<float>(6), expected);
}

TEST_F(Drawing, MistakesAreNamed) {
    const GLuint texture = host.make_texture(GL_R32F, GL_RED, GL_FLOAT, 3, 2, counting(6).data());
    const GLuint cube = host.make(host.gl.GenTextures);
    host.gl.BindTexture(GL_TEXTURE_CUBE_MAP, cube);
    const auto floats = adopted.zeros<float>({2, 3});
    EXPECT_ERROR(shape_mismatch, "smaller than shape {3, 2}",
                 copy_to_texture(adopted.zeros<float>({3, 2}), texture));
    EXPECT_ERROR(shape_mismatch, "smaller than shape {1, 4}", from_texture<float>(adopted, texture, 4));
    EXPECT_ERROR(shape_mismatch, "{1, 1, 1}", copy_to_texture(adopted.zeros<float>({1, 1, 1}), texture));
    EXPECT_ERROR(type_mismatch, "has float channels",
                 copy_to_texture(adopted.zeros<std::int32_t>(1), texture));
    EXPECT_ERROR(bad_argument, "no texture 999", copy_to_texture(floats, 999));
    EXPECT_ERROR(bad_argument, "not a GL_TEXTURE_2D", copy_to_texture(floats, cube));
    EXPECT_ERROR(unsupported, "has no image",
                 copy_to_texture(floats, host.make_texture(GL_R32F, GL_RED, GL_FLOAT, 0, 0, nullptr)));
    EXPECT_ERROR(unsupported, "GPU::adopt()", copy_to_texture(gpu().zeros<float>(1), texture));
    EXPECT_ERROR(empty_handle, "copy_to_texture()", copy_to_texture(GPUMemory<float>(), texture));
    EXPECT_ERROR(bad_argument, "no buffer 999", copy_to_buffer(floats, 999));
    EXPECT_ERROR(out_of_range, "24 bytes at offset 4", copy_to_buffer(floats, make_buffer(Bytes(27)), 4));
    EXPECT_ERROR(bad_argument, "multiple of 4", copy_to_buffer(floats, make_buffer(Bytes(99)), 2));
    EXPECT_EQ(from_texture<float>(adopted, texture, {2, 3}).read(), counting(6));
}

}  // namespace
}  // namespace fragpu
