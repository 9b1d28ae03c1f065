#pragma once

#include <fragpu/options.hpp>

#include "gl/context/binding.hpp"
#include "gl/functions.hpp"

namespace fragpu::gl {

/// A context that fragpu made. It can be destroyed on any thread, once it is current on none.
/// Make it current through ContextSwitch.
class OwnContext {
public:
    OwnContext() = default;
    OwnContext(const OwnContext&) = delete;
    OwnContext& operator=(const OwnContext&) = delete;
    virtual ~OwnContext() = default;

    virtual Context kind() const = 0;
    virtual GLADapiproc find_function(const char* name) const = 0;

    virtual bool is_current() const = 0;

    /// The thread has no current context. Throws if this one cannot be bound.
    virtual void make_current() = 0;

    /// Leaves the thread with no context, and any toolkit as it was before make_current().
    virtual void release() noexcept = 0;
};

struct Version {
    int major, minor;
};

/// What to ask a driver for, best first. Some give exactly the version asked for, not their newest.
inline std::initializer_list<Version> versions_of(Api api) {
    static constexpr std::initializer_list<Version> desktop = {{4, 5}, {4, 3}, {4, 1}, {3, 3}};
    static constexpr std::initializer_list<Version> es = {{3, 1}, {3, 0}};
    return api == Api::gles ? es : desktop;
}

}  // namespace fragpu::gl
