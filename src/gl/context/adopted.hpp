#pragma once

#include <memory>
#include <optional>
#include <string>

#include "gl/context/binding.hpp"
#include "gl/driver.hpp"
#include "gl/host_modes.hpp"
#include "gl/host_settings.hpp"
#include "gl/host_state.hpp"

namespace fragpu::gl {

/// A host's context, which the host keeps current and may destroy at any time.
class AdoptedContext {
public:
    /// Adopts the current context, which is the driver's.
    explicit AdoptedContext(std::shared_ptr<Driver> driver);

    /// Deletes the driver's objects if that is safe now. If not, that waits until the same context is
    /// adopted again.
    static void abandon(std::unique_ptr<AdoptedContext> context) noexcept;

    /// Whether the context is surely current, found out without any risk.
    bool is_surely_current() const { return binding_ && is_current(); }

    /// The outermost pair of these saves and restores the host's state.
    /// Throws Errc::no_context unless the context is current.
    void enter();
    void leave() noexcept;

    /// Deletes all the driver's objects, if the context is current.
    void delete_objects() noexcept;

private:
    bool is_current() const;

    std::shared_ptr<Driver> driver_;
    Binding binding_;
    // A later context can have the same address and the same object names, but not this shader's text.
    std::string mark_;
    Handle marked_shader_;
    HostModes modes_;
    std::optional<HostSettings> settings_;
    std::optional<HostState> state_;
    int depth_ = 0;
};

}  // namespace fragpu::gl
