// What only a native process has: a choice of contexts, and resident memory to measure.
#include <fstream>

#include "conformance/suite.hpp"

namespace fragpu {
namespace {

constexpr std::size_t mebibyte = 1U << 20U;

TEST(Context, IsFoundWithNoDisplay) {
    const WithVariable no_choice("FRAGPU_CONTEXT", nullptr);
    const WithVariable no_x11("DISPLAY", nullptr);
    const WithVariable no_wayland("WAYLAND_DISPLAY", nullptr);
    const GPU headless;
    EXPECT_EQ(headless.info().context, Context::egl);
    EXPECT_EQ((2 * headless.alloc({1.0F, 2.0F})).read(), (Floats{2, 4}));
    EXPECT_ERROR(no_context, "GLFW: there is no display", GPU({.context = Context::glfw}));
}

TEST(Context, AutomaticIsAWindowUnlessEglHasBetter) {
    const WithVariable no_choice("FRAGPU_CONTEXT", nullptr);
    const DeviceInfo chosen = GPU().info();
    const bool window_is_as_good =
        environment("DISPLAY") && GPU({.context = Context::glfw}).info().software == chosen.software;
    EXPECT_EQ(chosen.context, window_is_as_good ? Context::glfw : Context::egl);
    EXPECT_EQ(chosen.software, GPU::devices().at(0).software);
}

TEST(Context, TheProgramsApiBeatsTheEnvironments) {
    const WithVariable api("FRAGPU_API", "gles");
    EXPECT_EQ(GPU().info().api, Api::gles);
    EXPECT_EQ(GPU({.api = Api::gl}).info().api, Api::gl);
}

TEST(Context, OfAnotherSystemIsRefused) {
    EXPECT_ERROR(no_context, "no wgl context, only glfw and egl", GPU({.context = Context::wgl}));
    EXPECT_ERROR(no_context, "browser", GPU({.context = Context::webgl}));
}

std::size_t status_bytes(std::string_view field) {
    std::ifstream status("/proc/self/status");
    std::size_t kibibytes = 0;
    for (std::string word; status >> word && word != field;) continue;
    EXPECT_TRUE(status >> kibibytes);
    return kibibytes * 1024;
}

/// How far the process's resident memory rose above where it was.
template <class Work>
std::size_t peak_growth(Work work) {
    std::ofstream("/proc/self/clear_refs") << "5";  // Resets the peak.
    const std::size_t before = status_bytes("VmRSS:");
    work();
    return status_bytes("VmHWM:") - before;
}

template <class T>
void expect_lean_transfers(std::size_t max_texture_size) {
    const GPU own({.max_texture_size = max_texture_size});
    const std::vector<T> values = counting<T>(200 * mebibyte / sizeof(T) + 1);
    std::vector<T> back(values.size());
    auto array = own.zeros<T>(values.size());
    own.finish();
    EXPECT_LE(own.memory_in_use(), values.size() * sizeof(T) * 115 / 100);
    EXPECT_LE(peak_growth([&] { array.write(values); }), 64 * mebibyte);
    EXPECT_LE(peak_growth([&] { array.read(back); }), 64 * mebibyte);
    EXPECT_TRUE(back == values);
}

TEST(LargestSizes, TakeLittleMoreMemoryThanTheirData) {
    EXPECT_GE(peak_growth([] { EXPECT_EQ(counting(20 * mebibyte)[1], 2); }), 70 * mebibyte);
    expect_lean_transfers<std::int32_t>(16384);
    expect_lean_transfers<std::uint8_t>(2048);
}

}  // namespace
}  // namespace fragpu
