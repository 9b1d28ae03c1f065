#pragma once

#include <algorithm>

#include "conformance/spy.hpp"

namespace fragpu::algorithm_tests {

/// Counts the GL calls that make the host wait for the device.
class WaitCounter {
public:
    explicit WaitCounter(const GPU& on)
        : finishes_by_design_(std::ranges::count(on.info().workarounds, "finish_before_reads") > 0),
          finishes_(on),
          reads_(on,
                 [this, &gl = functions_of(on)](auto... arguments) {
                     GLint buffer = 0;
                     gl.GetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &buffer);
                     if (buffer == 0) ++waits_;
                     Reads::real(arguments...);
                 }),
          fences_(on, [this](GLsync fence, GLbitfield flags, GLuint64 timeout) {
              if (timeout > 0) ++waits_;
              return Fences::real(fence, flags, timeout);
          }) {}

    int calls() const { return waits_ + (finishes_by_design_ ? 0 : finishes_.calls()); }

private:
    using Reads = Spy<&gl::Functions::ReadPixels>;
    using Fences = Spy<&gl::Functions::ClientWaitSync>;

    int waits_ = 0;
    bool finishes_by_design_;
    Spy<&gl::Functions::Finish> finishes_;
    Reads reads_;
    Fences fences_;
};

}  // namespace fragpu::algorithm_tests
