#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <fragpu/options.hpp>

#include "compiler/kernel/library.hpp"
#include "core/compiled_kernel.hpp"
#include "core/deferred.hpp"
#include "core/dispatch.hpp"
#include "core/failures.hpp"
#include "core/launcher.hpp"
#include "core/loop_watch.hpp"
#include "core/options.hpp"
#include "core/shader_cache.hpp"
#include "core/table_cache.hpp"
#include "gl/context/adopted.hpp"
#include "gl/context/open.hpp"
#include "gl/context/threads.hpp"
#include "gl/driver.hpp"
#include "gl/pool.hpp"

namespace fragpu::detail {

class FaultRecords;
struct GridDispatch;

/// What the copies of a GPU share, and what its programs and arrays keep alive.
class Device {
public:
    /// While one lives, the calling thread owns the device and can call GL. Calls nest.
    class Call {
    public:
        enum NeverWait { never_wait };
        enum KeepDeferred { keep_deferred };

        /// Settles what the LoopWatch has and launches what was deferred, so that all arrays are final.
        explicit Call(Device& device);
        /// For a call that may share the pass of the deferred work. It launches that before any other.
        Call(Device& device, KeepDeferred);
        Call(Device& device, NeverWait);
        Call(const Call&) = delete;
        Call& operator=(const Call&) = delete;
        ~Call();

    private:
        Device& device_;
        std::optional<gl::ContextSwitch> switch_;
    };

    /// With no context in `opened`, adopts the current one.
    static std::shared_ptr<Device> make(gl::OpenedContext opened, const Options& options);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    gl::Driver& driver() { return *driver_; }
    gl::Pool& pool() { return pool_; }
    Failures& failures() { return failures_; }
    LoopWatch& loop_watch() { return loop_watch_; }
    ShaderCache& shaders() { return shaders_; }
    TableCache& tables() { return tables_; }
    /// The algorithms' own, of which there are few; see steps/own_kernel.hpp.
    std::map<std::string, CompiledKernel>& own_kernels() { return own_kernels_; }

    /// The compiler's, for the calling thread. It needs no Call, and asks the driver for nothing.
    compiler::Libraries& libraries();

    bool is_adopted() const { return adopted_ != nullptr; }
    Engine engine() const { return driver_->capabilities.info.engine; }
    compiler::Method::Tuning tuning() const { return tuning_; }

    /// Queues a dispatch, and gives its targets the verdicts on its inputs and on its own report. It waits
    /// only for an earlier dispatch that has a canary. Whoever calls this has a Call.
    void submit(Dispatch dispatch);

    /// The same for the passes of one run, which it may move from. None reads the target of another, and
    /// they fail together. What they need is allocated before any target is touched.
    void submit(std::span<Dispatch> passes);

    /// Queues a compute shader on storage buffers; see core/grid.hpp. Returns the open verdict on its record
    /// of faults, or null if it has none.
    std::shared_ptr<Verdict> submit_grid(GridDispatch dispatch);

    /// While it has a list, it adds each shader with `glsl` that it launches, once. Whoever calls this has a
    /// Call.
    void list_launches(std::vector<std::shared_ptr<const Shader>>* list) noexcept { launched_ = list; }

    /// The work that waits for the next call, if there is any.
    std::unique_ptr<Deferred>& deferred() { return deferred_; }
    void launch_deferred();

    /// How many targets one dispatch can have.
    std::size_t max_targets(Engine engine) const;
    /// The same beside a report. It may be 0.
    std::size_t max_targets_with_report(Engine engine) const;

    static constexpr std::size_t unknown_turns = SIZE_MAX;

    /// Whether the driver might cut a shader in which one fragment's loops take so many turns in all.
    /// Throws Errc::unsupported if it might, and no canary could tell.
    bool needs_canary(std::size_t turns = unknown_turns) const;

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

    void require_usable();
    void probe(Engine wanted);
    void note_launch(const std::shared_ptr<Shader>& shader);

    /// Makes the calling thread the owner, unless another is, or another process.
    void claim();
    bool is_owned_by_this_thread();
    void release_context() noexcept;

    std::shared_ptr<gl::Driver> driver_;
    // One of these two is set.
    std::shared_ptr<gl::OwnContext> own_;
    std::unique_ptr<gl::AdoptedContext> adopted_;

    gl::Pool pool_;
    ShaderCache shaders_;
    compiler::Libraries libraries_;
    std::map<std::string, CompiledKernel> own_kernels_;
    TableCache tables_;
    Launcher launcher_;
    Failures failures_;
    LoopWatch loop_watch_;
    bool canary_works_ = true;
    compiler::Method::Tuning tuning_ = tuning_from_environment();

    std::mutex owner_mutex_;
    std::shared_ptr<gl::ThreadToken> owner_;
    std::atomic<bool> closed_ = false;
    std::vector<std::unique_ptr<Call>> scopes_;
    std::unique_ptr<Deferred> deferred_;
    std::unique_ptr<FaultRecords> fault_records_;  // Made by the first grid that needs it.
    std::vector<std::shared_ptr<const Shader>>* launched_ = nullptr;
};

}  // namespace fragpu::detail
