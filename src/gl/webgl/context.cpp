#include "gl/webgl/context.hpp"

#include <emscripten/html5.h>

#include <bit>

#include "gl/webgl/bridge.hpp"
#include "support/fail.hpp"

namespace fragpu::gl {
namespace {

class WebGlContext final : public OwnContext {
public:
    explicit WebGlContext(int handle) : binding_{Binding::System::webgl, std::bit_cast<void*>(handle)} {}
    ~WebGlContext() override { fragpu_webgl_destroy(std::bit_cast<int>(binding_.context)); }

    Context kind() const override { return Context::webgl; }

    GLADapiproc find_function(const char* name) const override {
        return reinterpret_cast<GLADapiproc>(emscripten_webgl_get_proc_address(name));
    }

    bool is_current() const override { return binding_.is_current(); }

    void make_current() override {
        if (!binding_.bind()) fail(Errc::no_context, "the WebGL context could not be made current");
    }

    void release() noexcept override { binding_.release(); }

private:
    Binding binding_;
};

}  // namespace

std::shared_ptr<OwnContext> make_webgl_context() {
    const int handle = fragpu_webgl_create();
    if (handle == 0) fail(Errc::no_context, "this browser gave no WebGL 2 context; WebGL may be turned off");
    return std::make_shared<WebGlContext>(handle);
}

}  // namespace fragpu::gl
