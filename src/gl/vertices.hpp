#pragma once

#include "gl/driver.hpp"

namespace fragpu::gl {

/// The vertices of every draw. Each has one attribute, at location 0: its number.
///
/// gl_VertexID would need no buffer. But a compatibility profile draws nothing without attribute 0, and
/// softpipe (Mesa 22.3) starts gl_VertexID again after 4,096 vertices.
class Vertices {
public:
    /// A draw of more points than this repeats them as instances.
    static constexpr GLsizei count = 1024;

    void bind(Driver& driver);

private:
    Handle array_, numbers_;
};

}  // namespace fragpu::gl
