#include "core/device.hpp"

#include <utility>

#include "core/fault_records.hpp"
#include "core/probes.hpp"
#include "support/fail.hpp"
#include "support/fork.hpp"

namespace fragpu::detail {

Device::Call::Call(Device& device) : Call(device, keep_deferred) { device.launch_deferred(); }

Device::Call::Call(Device& device, KeepDeferred) : Call(device, never_wait) {
    if (device.adopted_) device.driver_->check_deferred();
    device.loop_watch_.settle();
}

Device::Call::Call(Device& device, NeverWait) : device_(device) {
    device.require_usable();
    if (device.adopted_) {
        device.adopted_->enter();
    } else {
        switch_.emplace(device.own_);
    }
}

Device::Call::~Call() {
    gl::Driver& driver = *device_.driver_;
    // Inside a scope, another GPU may have taken the thread.
    const bool collects =
        !device_.closed_ && driver.objects.has_garbage() && (device_.adopted_ || device_.own_->is_current());
    if (collects) driver.objects.collect(driver.gl);
    if (device_.adopted_) device_.adopted_->leave();
}

std::shared_ptr<Device> Device::make(gl::OpenedContext opened, const Options& options) {
    // A child of fork() has neither the driver's threads nor those that copy uploads, so it cannot end them.
    const auto destroy = [](const Device* device) {
        if (!is_inherited(DriverKind::gl)) delete device;
    };
    std::shared_ptr<Device> device(new Device(std::move(opened), options), destroy);
    keep_forked_exits_from_the_driver();
    return device;
}

Device::Device(gl::OpenedContext opened, const Options& options)
    : driver_(std::make_shared<gl::Driver>(opened.functions, std::move(opened.capabilities))),
      own_(std::move(opened.context)),
      adopted_(own_ ? nullptr : std::make_unique<gl::AdoptedContext>(driver_)),
      pool_(*driver_, options.memory_limit),
      shaders_(*driver_),
      libraries_(compiler::target_of(driver_->capabilities.info)),
      launcher_(*driver_),
      failures_(*this),
      loop_watch_(*this),
      owner_(gl::this_thread_token()) {
    try {
        probe(options.engine);
    } catch (...) {
        release_context();
        throw;
    }
}

Device::~Device() {
    deferred_.reset();
    if (!closed_) release_context();
}

void Device::require_usable() {
    if (closed_) fail(Errc::no_context, "this GPU was closed");
    claim();
    driver_->refuse_if_lost();
}

compiler::Libraries& Device::libraries() {
    require_usable();
    return libraries_;
}

void Device::probe(Engine wanted) {
    gl::Capabilities& capabilities = driver_->capabilities;
    const bool has_compute = capabilities.max_images > 0;
    if (wanted == Engine::compute && !has_compute) {
        fail(Errc::unsupported, "the compute engine needs GL 4.3 or GL ES 3.1; the context is version ",
             capabilities.info.version);
    }
    if (wanted == Engine::fragment) capabilities.large_groups = false;
    const Call call(*this);
    driver_->plant_witness();
    if (has_compute && wanted != Engine::fragment)
        driver_->storage().limits = gl::query_storage_limits(driver_->gl);
    capabilities.max_targets = probe_targets(*driver_);

    // On a processor both engines run on the same cores, so a timing would only follow the machine's load.
    const bool measures = wanted == Engine::automatic && has_compute && !capabilities.info.software;
    if (wanted == Engine::compute || (measures && compute_is_clearly_faster(*this)))
        capabilities.info.engine = Engine::compute;

    const LoopBudget budget = probe_loop_budget(*this, capabilities.info.engine);
    capabilities.loop_budget = budget.turns;
    canary_works_ = budget.turns == 0 || budget.canary_works;
    if (budget.canary_works && capabilities.info.engine == Engine::compute) {
        // A run that was cut is repeated on the fragment engine.
        const LoopBudget repeat = probe_loop_budget(*this, Engine::fragment);
        canary_works_ = repeat.turns == 0 || repeat.canary_works;
    }
    capabilities.workarounds.decide(gl::Workaround::loop_budget, budget.turns > 0);
    capabilities.info.workarounds = capabilities.workarounds.names();
}

void Device::begin_scope() {
    auto call = std::make_unique<Call>(*this, Call::never_wait);
    scopes_.push_back(std::move(call));
}

void Device::end_scope() noexcept {
    if (!is_inherited(DriverKind::gl)) scopes_.pop_back();
}

void Device::detach() {
    claim();
    if (!scopes_.empty()) fail(Errc::bad_argument, "a GPU cannot be detached inside its scope()");
    if (own_) gl::release_from_this_thread(*own_);
    const std::lock_guard lock(owner_mutex_);
    owner_.reset();
}

void Device::close() {
    if (closed_ || is_inherited(DriverKind::gl)) return;
    claim();
    closed_ = true;
    if (adopted_ && !scopes_.empty())
        return adopted_->delete_objects();  // The scope still has state to restore.
    release_context();
}

/// An own context's objects go with it. If another thread has it current, it goes when that lets go.
void Device::release_context() noexcept {
    if (adopted_) return gl::AdoptedContext::abandon(std::move(adopted_));
    gl::release_from_this_thread(*own_);
    own_.reset();
}

void Device::collect_garbage() noexcept {
    if (is_inherited(DriverKind::gl) || gl::process_is_exiting() || !driver_->objects.has_garbage()) return;
    try {
        if (!is_owned_by_this_thread() || closed_) return;
        if (!adopted_) {
            const Call call(*this, Call::never_wait);
        } else if (adopted_->is_surely_current()) {
            driver_->objects.collect(driver_->gl);
        }
    } catch (const std::exception&) {
        // The context is gone, and the objects with it; or the host is out of memory, and they can wait.
    }
}

void Device::claim() {
    refuse_if_inherited(DriverKind::gl);
    const std::shared_ptr<gl::ThreadToken>& caller = gl::this_thread_token();
    const std::lock_guard lock(owner_mutex_);
    if (owner_ == caller) return;
    if (owner_ && !owner_->ended)
        fail(Errc::wrong_thread, "this GPU belongs to another thread; call detach() there first");
    owner_ = caller;
}

bool Device::is_owned_by_this_thread() {
    const std::lock_guard lock(owner_mutex_);
    return owner_ == gl::this_thread_token();
}

}  // namespace fragpu::detail
