#include "gl/driver.hpp"

#include "support/fail.hpp"

namespace fragpu::gl {

void Driver::check_errors(std::string_view activity) {
    const GLenum first = gl.GetError();
    if (first == GL_NO_ERROR) return;

    // A driver may keep one flag for each kind of error, and a lost context may never run out.
    constexpr int max_flags = 8;
    bool out_of_memory = false;
    GLenum error = first;
    for (int flag = 0; flag < max_flags && error != GL_NO_ERROR; ++flag, error = gl.GetError()) {
        lost_ = lost_ || error == GL_CONTEXT_LOST;
        out_of_memory = out_of_memory || error == GL_OUT_OF_MEMORY;
    }
    refuse_if_lost();
    if (out_of_memory) fail(Errc::out_of_memory, "the device ran out of memory while ", activity);
    fail(Errc::unsupported, "the driver reported GL error ", first, " while ", activity);
}

void Driver::check_results(std::string_view activity) {
    if (capabilities.reset_status != nullptr && capabilities.reset_status() != GL_NO_ERROR) lost_ = true;
    refuse_if_lost();
    check_errors(activity);
}

void Driver::refuse_if_lost() const {
    if (lost_)
        fail(Errc::context_lost, "the driver reset the context, and its arrays are gone; make a new GPU");
}

}  // namespace fragpu::gl
