// The times that profiling gives, which are nanoseconds on the host's steady clock.
#pragma once

#include <cstddef>
#include <vector>

#include "gl/timestamp.hpp"
#include "icd/api.hpp"

namespace fragpu::icd {

/// Never the same twice, since a browser's clock is coarse and programs divide by a command's time.
cl_ulong nanoseconds_now();

/// Readings of the device's clock, which cost no wait. Its GL queries are used again and again.
class Readings {
public:
    /// Has the device read its clock when it gets here. Returns the reading's index.
    std::size_t take(gl::Driver& driver);

    /// Gives the times of all the readings, each later than the one before. The device has done its work.
    std::vector<cl_ulong> collect(const gl::Driver& driver) const;

    void clear() { asked_at_.clear(); }

private:
    std::vector<gl::Timestamp> stamps_;  // The first so many are in use.
    std::vector<cl_ulong> asked_at_;
};

}  // namespace fragpu::icd
