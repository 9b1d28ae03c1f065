#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <fragpu/opencl.hpp>

#include "reference/choice.hpp"
#include "support/fails_with.hpp"

namespace fragpu::opencl {
namespace {

DeviceInfo imagined(std::string name, DeviceType type, bool doubles) {
    DeviceInfo info;
    info.name = std::move(name);
    info.type = type;
    info.doubles = doubles;
    return info;
}

std::vector<DeviceInfo> laptop() {
    return {imagined("processor", DeviceType::cpu, true), imagined("integrated", DeviceType::gpu, false)};
}

TEST(Choice, PrefersAGpuToAnEarlierCpu) { EXPECT_EQ(choose(laptop(), {}), 1U); }

TEST(Choice, KeepsToTheType) {
    EXPECT_EQ(choose(laptop(), {.type = DeviceType::cpu}), 0U);
    EXPECT_EQ(choose(laptop(), {.type = DeviceType::gpu}), 1U);
}

TEST(Choice, PassesOverAGpuWithoutDoubles) {
    std::vector<DeviceInfo> devices = laptop();
    EXPECT_EQ(choose(devices, {.doubles = true}), 0U);
    devices.push_back(imagined("discrete", DeviceType::gpu, true));
    EXPECT_EQ(choose(devices, {.doubles = true}), 2U);
    EXPECT_EQ(choose(devices, {}), 1U);
}

TEST(Choice, KeepsToAPlatformByPartOfItsName) {
    std::vector<DeviceInfo> devices = laptop();
    devices[0].platform = "Portable Computing Language";
    EXPECT_EQ(choose(devices, {.platform = "Portable"}), 0U);
    EXPECT_TRUE(fails_with(Errc::unsupported, "on the platform 'NVIDIA'; found processor",
                           [&] { return choose(devices, {.platform = "NVIDIA"}); }));
}

TEST(Choice, TakesOurOwnPlatformOnlyIfNoOtherFits) {
    std::vector devices = {imagined("ours", DeviceType::gpu, true),
                           imagined("processor", DeviceType::cpu, true)};
    devices[0].platform = "fragpu";
    EXPECT_EQ(choose(devices, {}), 1U);
    EXPECT_EQ(choose(devices, {.platform = "fragpu"}), 0U);
    devices.pop_back();
    EXPECT_EQ(choose(devices, {}), 0U);
}

TEST(Choice, SaysWhatItWantedAndWhatItFound) {
    const Requirements requirements{.type = DeviceType::gpu, .doubles = true};
    EXPECT_TRUE(fails_with(Errc::unsupported,
                           "of type gpu with doubles; found processor (cpu), integrated (gpu, no doubles)",
                           [&] { return choose(laptop(), requirements); }));
}

TEST(Devices, AreDescribedAndInOrderOfPreference) {
    const std::vector<DeviceInfo> devices = Device::devices();
    ASSERT_FALSE(devices.empty());
    EXPECT_TRUE(std::is_sorted(devices.begin(), devices.end(), is_preferred));
    for (const DeviceInfo& device : devices) {
        EXPECT_NE(device.name, "");
        EXPECT_NE(device.platform, "");
        EXPECT_TRUE(device.version.starts_with("OpenCL ")) << device.version;
        EXPECT_NE(device.type, DeviceType::any);
        EXPECT_GE(device.max_group_size, 1U);
    }
    EXPECT_EQ(Device().info().name, devices.front().name);
}

TEST(Devices, EachListedKindOpens) {
    for (const DeviceInfo& listed : Device::devices()) {
        const DeviceInfo opened = Device({.type = listed.type, .doubles = listed.doubles}).info();
        EXPECT_EQ(opened.type, listed.type);
        EXPECT_GE(opened.doubles, listed.doubles);
    }
}

}  // namespace
}  // namespace fragpu::opencl
