#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include <fragpu/options.hpp>

#include "core/shader_cache.hpp"
#include "gl/context/open.hpp"
#include "gl/context/threads.hpp"
#include "gl/driver.hpp"
#include "gl/fragment_engine.hpp"
#include "gl/pool.hpp"

namespace fragpu::detail {

/// What the copies of a GPU share, and what its programs and arrays keep alive.
class Device {
public:
    /// While one lives, the calling thread owns the device and can call GL. Calls nest.
    class Call {
    public:
        explicit Call(Device& device);
        Call(const Call&) = delete;
        Call& operator=(const Call&) = delete;
        ~Call();

    private:
        Device& device_;
        gl::ContextSwitch switch_;
    };

    explicit Device(const Options& options);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    gl::Driver& driver() { return driver_; }
    gl::Pool& pool() { return pool_; }
    gl::FragmentEngine& fragment_engine() { return fragment_engine_; }
    ShaderCache& shaders() { return shaders_; }

    /// A Call that lasts until end_scope().
    void begin_scope();
    void end_scope() noexcept;

    void detach();
    void close();
    bool is_closed() const { return closed_; }

    /// Deletes the GL objects that were dropped, if this thread safely can. If not, the next Call does.
    void collect_garbage() noexcept;

private:
    Device(gl::OpenedContext opened, const Options& options);

    /// Makes the calling thread the owner, unless another is.
    void claim();
    const std::shared_ptr<gl::OwnContext>& claim_context();
    bool is_owned_by_this_thread();

    std::shared_ptr<gl::OwnContext> context_;
    gl::Driver driver_;
    gl::Pool pool_;
    gl::FragmentEngine fragment_engine_;
    ShaderCache shaders_;

    std::mutex owner_mutex_;
    std::shared_ptr<gl::ThreadToken> owner_;
    std::atomic<bool> closed_ = false;
    std::vector<std::unique_ptr<Call>> scopes_;
};

}  // namespace fragpu::detail
