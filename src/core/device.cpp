#include "core/device.hpp"

#include <utility>

#include "support/fail.hpp"

namespace fragpu::detail {

Device::Call::Call(Device& device) : device_(device), switch_(device.claim_context()) {}

Device::Call::~Call() {
    gl::Driver& driver = device_.driver_;
    if (!device_.closed_ && driver.objects.has_garbage() && device_.context_->is_current())
        driver.objects.collect(driver.gl);
}

Device::Device(const Options& options) : Device(gl::open_context(options), options) {}

Device::Device(gl::OpenedContext opened, const Options& options)
    : context_(std::move(opened.context)),
      driver_(opened.functions, std::move(opened.capabilities)),
      pool_(driver_, options.memory_limit),
      fragment_engine_(driver_),
      shaders_(driver_),
      owner_(gl::this_thread_token()) {}

Device::~Device() {
    // The objects go with the context. If another thread has it current, it goes when that lets go.
    if (context_) gl::release_from_this_thread(*context_);
}

void Device::begin_scope() { scopes_.push_back(std::make_unique<Call>(*this)); }

void Device::end_scope() noexcept { scopes_.pop_back(); }

void Device::detach() {
    claim();
    if (!scopes_.empty()) fail(Errc::bad_argument, "a GPU cannot be detached inside its scope()");
    if (context_) gl::release_from_this_thread(*context_);
    const std::lock_guard lock(owner_mutex_);
    owner_.reset();
}

void Device::close() {
    if (closed_) return;
    claim();
    closed_ = true;
    gl::release_from_this_thread(*context_);
    context_.reset();
}

void Device::collect_garbage() noexcept {
    if (closed_ || gl::process_is_exiting() || !driver_.objects.has_garbage() || !is_owned_by_this_thread())
        return;
    try {
        const Call call(*this);
    } catch (const Error&) {
        // The context is gone, and the objects with it.
    }
}

void Device::claim() {
    const std::shared_ptr<gl::ThreadToken>& caller = gl::this_thread_token();
    const std::lock_guard lock(owner_mutex_);
    if (owner_ == caller) return;
    if (owner_ && !owner_->ended) {
        fail(Errc::wrong_thread, "this GPU belongs to another thread; call detach() there first");
    }
    owner_ = caller;
}

const std::shared_ptr<gl::OwnContext>& Device::claim_context() {
    if (closed_) fail(Errc::no_context, "this GPU was closed");
    claim();
    driver_.refuse_if_lost();
    return context_;
}

bool Device::is_owned_by_this_thread() {
    const std::lock_guard lock(owner_mutex_);
    return owner_ == gl::this_thread_token();
}

}  // namespace fragpu::detail
