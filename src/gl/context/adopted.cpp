#include "gl/context/adopted.hpp"

#include <array>
#include <atomic>
#include <list>
#include <mutex>
#include <utility>

#include "gl/context/threads.hpp"
#include "support/fail.hpp"

namespace fragpu::gl {
namespace {

struct Abandoned {
    /// Most of them belong to contexts that are gone, which nothing can tell.
    static constexpr std::size_t capacity = 32;

    std::mutex mutex;
    std::list<std::unique_ptr<AdoptedContext>> contexts;
};

Abandoned& abandoned() {
    static auto* const all = new Abandoned;  // Never destroyed: static GPUs may outlive it.
    return *all;
}

std::string new_mark() {
    static std::atomic<std::uint64_t> marks = 0;
    return concat("// fragpu ", ++marks);
}

}  // namespace

AdoptedContext::AdoptedContext(std::shared_ptr<Driver> driver)
    : driver_(std::move(driver)),
      binding_(Binding::current()),
      mark_(new_mark()),
      marked_shader_(
          driver_->objects.own(Objects::Kind::shader, driver_->gl.CreateShader(GL_VERTEX_SHADER))) {
    const char* text = mark_.c_str();
    driver_->gl.ShaderSource(marked_shader_.name(), 1, &text, nullptr);

    const std::lock_guard lock(abandoned().mutex);
    abandoned().contexts.remove_if([](const std::unique_ptr<AdoptedContext>& earlier) {
        if (!earlier->is_surely_current()) return false;
        earlier->delete_objects();
        return true;
    });
}

void AdoptedContext::abandon(std::unique_ptr<AdoptedContext> context) noexcept {
    if (!process_is_exiting() && context->is_surely_current()) return context->delete_objects();
    const std::lock_guard lock(abandoned().mutex);
    try {
        abandoned().contexts.push_back(std::move(context));
    } catch (const std::bad_alloc&) {
        // Its objects then last as long as the host's context.
    }
    if (abandoned().contexts.size() > Abandoned::capacity) abandoned().contexts.pop_front();
}

void AdoptedContext::enter() {
    if (!is_current()) {
        // A reset takes the mark with it.
        if (binding_.is_current()) driver_->check_reset();
        fail(Errc::no_context, "the context that this GPU adopted is not current on this thread");
    }
    if (depth_ == 0) {
        if (!driver_->defers_errors()) driver_->discard_errors();
        modes_.refuse(*driver_);
        if (!settings_) settings_.emplace(driver_->gl, driver_->capabilities);
        driver_->host_state = &state_.emplace(driver_->gl, *settings_);
    }
    ++depth_;
}

void AdoptedContext::leave() noexcept {
    if (--depth_ > 0) return;
    driver_->host_state = nullptr;
    state_.reset();
}

void AdoptedContext::delete_objects() noexcept {
    if (is_current()) driver_->objects.delete_all(driver_->gl);
}

bool AdoptedContext::is_current() const {
    // Emscripten never uses a context's handle again, and asking WebGL would wait.
    if (binding_.system == Binding::System::webgl) return binding_.is_current();
    const Functions& gl = driver_->gl;
    if ((binding_ && !binding_.is_current()) || gl.IsShader(marked_shader_.name()) == GL_FALSE) return false;
    std::array<char, 40> text{};
    gl.GetShaderSource(marked_shader_.name(), text.size(), nullptr, text.data());
    return mark_ == text.data();
}

}  // namespace fragpu::gl
