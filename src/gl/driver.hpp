#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "gl/backlog.hpp"
#include "gl/capabilities.hpp"
#include "gl/functions.hpp"
#include "gl/host_state.hpp"
#include "gl/objects.hpp"
#include "gl/staging_ring.hpp"
#include "gl/storage_state.hpp"
#include "gl/texture_barriers.hpp"

namespace fragpu::gl {

/// One context's functions, limits and objects. Whoever calls it has made that context current.
class Driver {
public:
    Driver(Functions functions, Capabilities found);

    Handle create(Objects::Kind kind) { return objects.create(gl, kind); }

    void select_texture_unit(GLuint unit) const;

    /// Throws if GL has recorded an error. `activity` completes "while ...".
    void check_errors(std::string_view activity);

    // Under the deferred_errors workaround these leave the errors to a later check. One that is found then
    // could have spoilt any array, so the context counts as lost.

    /// check_errors() after queueing work. In a host's context it does not defer, as the next error there may
    /// be the host's own.
    void check_queued(std::string_view activity);
    /// check_errors() for a call that must never block.
    void check_without_blocking(std::string_view activity);
    /// That later check. Call it before work whose own errors are to be told apart.
    void check_deferred();

    bool defers_errors() const { return capabilities.workarounds.has(Workaround::deferred_errors); }

    /// Forgets the errors that a host left behind. Throws only if the context is lost.
    void discard_errors() { take_errors(); }

    /// Throws Errc::context_lost if the driver says that the context was reset. Does not wait.
    void check_reset();

    /// Call it before trusting what came from the device, which it may wait for.
    void check_results(std::string_view activity);

    /// Throws Errc::context_lost if an earlier check found a reset.
    void refuse_if_lost() const;

    /// Where a driver does not report resets, stores a texel for check_results() to find intact.
    void plant_witness();

    TextureBarriers& barriers() { return barriers_; }
    StorageState& storage() { return storage_; }
    const StorageState& storage() const { return storage_; }

    Functions gl;
    Capabilities capabilities;
    Objects objects;
    /// Made by the first upload that needs it.
    std::optional<StagingRing> ring;
    Backlog backlog;
    /// Whether there have been draws since the last wait that check_results() or a dispatch saw.
    bool has_queued_draws = false;
    /// How often the driver has said that its clock was interrupted.
    std::size_t clock_interruptions = 0;
    /// Set during a call on an adopted context.
    HostState* host_state = nullptr;

private:
    GLenum take_errors();
    bool witness_is_intact() const;

    bool lost_ = false;
    bool has_unchecked_work_ = false;
    Handle witness_;
    Handle witness_framebuffer_;
    StorageState storage_;
    TextureBarriers barriers_;
};

}  // namespace fragpu::gl
