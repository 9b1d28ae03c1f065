#include "gl/driver.hpp"

#include <array>
#include <utility>

#include "support/fail.hpp"

namespace fragpu::gl {
namespace {

constexpr std::array<GLubyte, 4> witness_texel = {'f', 'r', 'a', 'g'};

}  // namespace

Driver::Driver(Functions functions, Capabilities found)
    : gl(std::move(functions)), capabilities(std::move(found)) {}

void Driver::select_texture_unit(GLuint unit) const {
    gl.ActiveTexture(GL_TEXTURE0 + unit);
    if (host_state != nullptr) host_state->save_texture_unit(unit);
}

/// Clears all error flags, and returns the one that matters most.
GLenum Driver::take_errors() {
    // A driver may keep one flag for each kind of error, and a lost context may never run out.
    constexpr int max_flags = 8;
    GLenum worst = GL_NO_ERROR;
    for (int flag = 0; flag < max_flags; ++flag) {
        const GLenum error = gl.GetError();
        if (error == GL_NO_ERROR) break;
        lost_ = lost_ || error == GL_CONTEXT_LOST;
        if (worst != GL_OUT_OF_MEMORY) worst = error;
    }
    // In a host's context, any other error may be the host's own.
    const bool is_ours = host_state == nullptr ? worst != GL_NO_ERROR : worst == GL_OUT_OF_MEMORY;
    if (std::exchange(has_unchecked_work_, false) && is_ours) lost_ = true;
    refuse_if_lost();
    return worst;
}

void Driver::check_errors(std::string_view activity) {
    const GLenum error = take_errors();
    if (error == GL_NO_ERROR) return;
    check_reset();
    if (error == GL_OUT_OF_MEMORY) fail(Errc::out_of_memory, "the device ran out of memory while ", activity);
    fail(Errc::unsupported, "the driver reported GL error ", error, " while ", activity);
}

void Driver::check_queued(std::string_view activity) {
    host_state != nullptr ? check_errors(activity) : check_without_blocking(activity);
}

void Driver::check_without_blocking(std::string_view activity) {
    if (!defers_errors()) return check_errors(activity);
    has_unchecked_work_ = true;
    check_reset();
}

void Driver::check_deferred() {
    if (defers_errors()) take_errors();
}

void Driver::check_reset() {
    const bool can_ask = capabilities.reports_resets || (capabilities.webgl && capabilities.has_reset_status);
    if (can_ask && gl.GetGraphicsResetStatus() != GL_NO_ERROR) lost_ = true;
    refuse_if_lost();
}

void Driver::check_results(std::string_view activity) {
    has_queued_draws = false;
    if (witness_ && !witness_is_intact()) lost_ = true;
    check_reset();
    check_errors(activity);
}

void Driver::refuse_if_lost() const {
    if (lost_)
        fail(Errc::context_lost, "the driver reset the context, and its arrays are gone; make a new GPU");
}

void Driver::plant_witness() {
    if (capabilities.reports_resets) return;
    witness_ = create(Objects::Kind::texture);
    gl.BindTexture(GL_TEXTURE_2D, witness_.name());
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, witness_texel.data());
    witness_framebuffer_ = create(Objects::Kind::framebuffer);
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, witness_framebuffer_.name());
    gl.FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, witness_.name(), 0);
    check_errors("starting");
}

bool Driver::witness_is_intact() const {
    std::array<GLubyte, 4> texel{};
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, witness_framebuffer_.name());
    gl.ReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, texel.data());
    return texel == witness_texel;
}

}  // namespace fragpu::gl
