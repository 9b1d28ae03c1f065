#pragma once

#include <chrono>

#include "gl/objects.hpp"

namespace fragpu::gl {

class Driver;

/// What the device's clock says once the work that has been queued so far is done.
class Timestamp {
public:
    /// Throws Errc::unsupported if Capabilities::timestamp_bits is 0.
    explicit Timestamp(Driver& driver);

    /// Takes a new reading in place of the old one, with no new GL object.
    void renew(const Driver& driver);

    /// Waits for that work.
    std::chrono::duration<double> since(const Timestamp& start, const Driver& driver) const;

    /// How long ago the reading was taken. Waits for that work.
    std::chrono::duration<double> age(const Driver& driver) const;

private:
    GLuint64 nanoseconds(const Driver& driver) const;

    Handle query_;
};

}  // namespace fragpu::gl
