// Libraries that were written for any OpenCL platform. These tests run on the first that the loader lists.
#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <vector>

#include "benchmarks/peers/device.hpp"
#include "benchmarks/peers/inputs.hpp"

namespace fragpu::client_tests {

using Numbers = std::vector<double>;

class Client : public testing::Test {
protected:
    template <class T>
    peers::Array<T> upload(const std::vector<T>& values) const {
        return {device, values};
    }

    /// Where FRAGPU_TEST_RESULTS names a folder, the first run leaves each result there, and later runs
    /// must match that too.
    void expect_near(const Numbers& actual, const Numbers& expected, double tolerance);

    template <class T>
    void expect_equal(const std::vector<T>& actual, const std::vector<T>& expected) {
        expect_near({actual.begin(), actual.end()}, {expected.begin(), expected.end()}, 0);
    }

    const peers::Device& device = shared_device();

private:
    /// Opened once, as the libraries keep their programs only as long as their context.
    static const peers::Device& shared_device();

    std::size_t results_ = 0;
};

}  // namespace fragpu::client_tests
