#include "conformance/spy.hpp"
#include "conformance/suite.hpp"

namespace fragpu {
namespace {

using gl::Functions;

TEST(Caches, AWarmLaunchCreatesNoGlObject) {
    const GPU own;
    const GPUProgram add =
        own.program("float a[], float b[], float k", "float gpu(int i) { return a(i) + b(i) + k; }");
    const GPUProgram pair =
        own.program("", "void gpu(int i, out float x, out float y) { x = 0.0; y = 1.0; }");
    auto a = own.zeros<float>(1000);
    auto b = own.zeros<float>(1000);
    const Floats host(1000, 1);
    const auto launches = [&](int k) {
        pair.exec_into({a, b});
        add.exec_into(a, {{"a", a}, {"b", b}, {"k", k}});
        b = add.exec(1000, {{"a", a}, {"b", host}, {"k", 0}});
    };
    launches(0);

    const Spy<&Functions::GenTextures> textures(own);
    const Spy<&Functions::GenFramebuffers> framebuffers(own);
    const Spy<&Functions::GenBuffers> buffers(own);
    const Spy<&Functions::GenVertexArrays> vertex_arrays(own);
    const Spy<&Functions::CreateShader> shaders(own);
    const LaunchCounter draws(own);
    for (int k = 1; k <= 100; ++k) launches(k);
    EXPECT_EQ(
        textures.calls() + framebuffers.calls() + buffers.calls() + vertex_arrays.calls() + shaders.calls(),
        0);
    EXPECT_GE(draws.calls(), 300);
    EXPECT_EQ(b.read(), Floats(1000, 102));
}

TEST(Caches, TenThousandLengthsStayBounded) {
    const GPU own;
    const Spy<&Functions::GenTextures> textures(own);
    const Spy<&Functions::LinkProgram> links(own);
    const GPUProgram last =
        own.program("float a[]", "float gpu(int i) { return a(i) + float(size_of(gpu)); }");
    for (std::size_t size = 1; size <= 10000; ++size) {
        const auto result = last.exec(size, {{"a", own.zeros<float>(size)}});
        std::array<float, 1> value{};
        result.read(value, size - 1);
        ASSERT_EQ(value[0], static_cast<float>(size));
    }
    EXPECT_LE(textures.calls(), 14);
    EXPECT_EQ(links.calls(), 1);
    EXPECT_LE(own.memory_in_use(), 200'000U);
}

TEST(Caches, ThePoolKeepsFewSpares) {
    const GPU own;
    std::vector<GPUMemory<float>> arrays(100);
    for (auto& array : arrays) array = own.zeros<float>(1024);
    EXPECT_EQ(own.memory_in_use(), 100 * 4096U);
    const Spy<&Functions::DeleteTextures> deletions(own);
    arrays.clear();
    EXPECT_EQ(own.memory_in_use(), 32 * 4096U);
    EXPECT_EQ(deletions.calls(), 100 - 32);
}

TEST(Caches, OneShaderForEachConstantAndNoMoreThanTheCapacity) {
    const GPU own;
    const Spy<&Functions::LinkProgram> links(own);
    const Spy<&Functions::DeleteProgram> deletions(own);
    const std::string source = "int gpu(int i) { return k; }";
    const GPUProgram constant = own.program("const int k", source);
    const auto value = [&](int k) { return constant.exec<std::int32_t>(1, {{"k", k}}).read().at(0); };
    for (const int k : {1, 2, 1, 2}) EXPECT_EQ(value(k), k);
    EXPECT_TRUE(own.program("const int k", source));
    EXPECT_EQ(links.calls(), 2);

    for (int k = 3; k <= 140; ++k) {
        ASSERT_EQ(value(k), k);
        ASSERT_EQ(value(1), 1);
    }
    EXPECT_EQ(links.calls(), 140) << "the shader in constant use is never dropped";
    EXPECT_EQ(links.calls() - deletions.calls(), 128);
    EXPECT_EQ(value(2), 2);
}

TEST(Caches, TheMemoryLimitCountsSparesAndRefusesAtOnce) {
    const GPU own({.memory_limit = 10'000});
    auto first = own.alloc(counting(1024));
    auto second = own.zeros<float>(1024);
    const GPUProgram negate = own.program("float a[]", "float gpu(int i) { return -a(i); }");
    EXPECT_ERROR(out_of_memory, "memory_limit of 10000", own.zeros<float>(1024));
    EXPECT_ERROR(out_of_memory, "memory_limit", negate.exec_into(first, {{"a", first}}));
    EXPECT_EQ(first.read(), counting(1024));
    second.free();
    EXPECT_EQ(own.zeros<std::int32_t>(1024).read(), Ints(1024));
    EXPECT_LE(own.memory_in_use(), 10'000U);
}

TEST(LargestPool, GivesLargeTexturesBack) {
    const GPU own;
    constexpr std::size_t size = 40'000'000;
    std::array<GPUMemory<float>, 3> arrays;
    for (auto& array : arrays) array = own.zeros<float>(size);
    EXPECT_LE(own.memory_in_use(), 3 * size * 4 / 100 * 115);
    arrays = {};
    EXPECT_LE(own.memory_in_use(), std::size_t{256} << 20U);
}

}  // namespace
}  // namespace fragpu
