#pragma once

#include <string_view>

#include "gl/capabilities.hpp"
#include "gl/functions.hpp"
#include "gl/objects.hpp"

namespace fragpu::gl {

/// One context's functions, limits and objects. Whoever calls it has made that context current.
class Driver {
public:
    Driver(const Functions& functions, Capabilities found) : gl(functions), capabilities(std::move(found)) {}

    Handle create(Objects::Kind kind) { return objects.create(gl, kind); }

    /// Throws if GL has recorded an error. `activity` completes "while ...".
    void check_errors(std::string_view activity);

    /// Also asks whether the context was reset. Call it before trusting what came from the device.
    void check_results(std::string_view activity);

    /// Throws Errc::context_lost if an earlier check found a reset.
    void refuse_if_lost() const;

    Functions gl;
    Capabilities capabilities;
    Objects objects;

private:
    bool lost_ = false;
};

}  // namespace fragpu::gl
