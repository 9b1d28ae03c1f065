#include "gl/objects.hpp"

#include <bit>

#include "support/fork.hpp"

namespace fragpu::gl {
namespace {

void destroy(const Functions& gl, Objects::Kind kind, std::uintptr_t value) {
    const auto name = static_cast<GLuint>(value);
    switch (kind) {
        case Objects::Kind::texture: return gl.DeleteTextures(1, &name);
        case Objects::Kind::framebuffer: return gl.DeleteFramebuffers(1, &name);
        case Objects::Kind::buffer: return gl.DeleteBuffers(1, &name);
        case Objects::Kind::vertex_array: return gl.DeleteVertexArrays(1, &name);
        case Objects::Kind::query: return gl.DeleteQueries(1, &name);
        case Objects::Kind::sampler: return gl.DeleteSamplers(1, &name);
        case Objects::Kind::shader: return gl.DeleteShader(name);
        case Objects::Kind::program: return gl.DeleteProgram(name);
        case Objects::Kind::fence: return gl.DeleteSync(std::bit_cast<GLsync>(value));
    }
}

}  // namespace

Handle Objects::own(Kind kind, std::uintptr_t name) {
    const std::lock_guard lock(mutex_);
    live_.emplace(kind, name);
    ++created_;
    return {*this, {kind, name}};
}

Handle Objects::create(const Functions& gl, Kind kind) {
    GLuint name = 0;
    if (kind == Kind::texture) gl.GenTextures(1, &name);
    if (kind == Kind::framebuffer) gl.GenFramebuffers(1, &name);
    if (kind == Kind::buffer) gl.GenBuffers(1, &name);
    if (kind == Kind::vertex_array) gl.GenVertexArrays(1, &name);
    if (kind == Kind::query) gl.GenQueries(1, &name);
    if (kind == Kind::sampler) gl.GenSamplers(1, &name);
    return own(kind, name);
}

bool Objects::has_garbage() const {
    const std::lock_guard lock(mutex_);
    return !garbage_.empty();
}

void Objects::collect(const Functions& gl) {
    const std::lock_guard lock(mutex_);
    for (const auto& [kind, name] : garbage_) destroy(gl, kind, name);
    garbage_.clear();
}

void Objects::delete_all(const Functions& gl) {
    {
        const std::lock_guard lock(mutex_);
        garbage_.merge(live_);
    }
    collect(gl);
}

void Objects::retire(Entry entry) noexcept {
    if (is_inherited(DriverKind::gl)) return;
    const std::lock_guard lock(mutex_);
    garbage_.insert(live_.extract(entry));  // Moves the node, so nothing is allocated.
}

GLsync Handle::fence() const { return std::bit_cast<GLsync>(entry_.second); }

}  // namespace fragpu::gl
