#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "formats/refuses.hpp"

namespace fragpu::cli {

using formats::refuses;

/// A fixture with an empty folder of its own.
class InFolder : public testing::Test {
protected:
    void SetUp() override { ASSERT_NE(::mkdtemp(folder_.data()), nullptr); }
    void TearDown() override { std::filesystem::remove_all(folder_); }

    std::filesystem::path at(std::string_view name) const { return std::filesystem::path(folder_) / name; }
    std::ptrdiff_t entries() const { return std::distance(std::filesystem::directory_iterator(folder_), {}); }

private:
    std::string folder_ = testing::TempDir() + "fragpu-XXXXXX";
};

}  // namespace fragpu::cli
