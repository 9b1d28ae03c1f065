#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <cstddef>
#include <vector>

#include "benchmarks/backends.hpp"
#include "benchmarks/peers/device.hpp"
#include "benchmarks/peers/inputs.hpp"

namespace fragpu::peer_tests {

/// Opened once, as the peers keep their compiled programs only as long as their context.
struct Devices {
    benchmarks::Backends backends;
    peers::Device peer{backends.peer};
};

class BesidePeer : public testing::Test {
protected:
    template <class T>
    peers::Array<T> on_peer(const std::vector<T>& values) const {
        return {peer, values};
    }

    const GPU& gpu = devices().backends.gpu;
    const opencl::Device& opencl_device = devices().backends.peer;
    const peers::Device& peer = devices().peer;

private:
    static const Devices& devices() {
        static const Devices opened;
        return opened;
    }
};

/// With no tolerance, they must be equal.
template <class T>
testing::AssertionResult agree(const std::vector<T>& ours, const std::vector<T>& theirs,
                               double tolerance = 0) {
    if (ours.size() != theirs.size())
        return testing::AssertionFailure() << ours.size() << " elements, and the peer has " << theirs.size();
    for (std::size_t i = 0; i < ours.size(); ++i) {
        if (!(std::abs(static_cast<double>(ours[i]) - static_cast<double>(theirs[i])) <= tolerance))
            return testing::AssertionFailure()
                   << "element " << i << " is " << ours[i] << ", and the peer's is " << theirs[i];
    }
    return testing::AssertionSuccess();
}

}  // namespace fragpu::peer_tests
