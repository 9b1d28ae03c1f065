// CTest runs this with the ICD loader pointed at an empty folder.
#include <gtest/gtest.h>

#include <fragpu/opencl.hpp>

#include "support/fails_with.hpp"

namespace fragpu::opencl {
namespace {

TEST(NoPlatform, TheListOfDevicesIsEmpty) { EXPECT_TRUE(Device::devices().empty()); }

TEST(NoPlatform, OpeningADeviceSaysWhatToInstall) {
    EXPECT_TRUE(fails_with(Errc::no_context, "pocl-opencl-icd", [] { return Device(); }));
}

}  // namespace
}  // namespace fragpu::opencl
