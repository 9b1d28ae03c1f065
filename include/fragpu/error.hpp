#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace fragpu {

/// Why a call failed.
enum class Errc {
    no_context,      ///< No GL context could be made or bound, or the GPU was closed.
    context_lost,    ///< The driver reset the context. Its arrays are gone; make a new GPU.
    wrong_thread,    ///< The GPU belongs to another thread. See GPU::detach().
    unsupported,     ///< This driver lacks something that the call needs, such as a timer.
    bad_parameters,  ///< The parameter list is malformed.
    compile_failed,  ///< The kernel is malformed.
    bad_argument,    ///< An argument or option is missing, unknown, repeated or invalid.
    type_mismatch,   ///< An argument or result has another type than the one declared.
    shape_mismatch,  ///< A rank, extent or size does not fit.
    out_of_range,    ///< An offset, axis or index lies outside the array.
    empty_handle,    ///< The object is default-constructed, moved from or freed.
    wrong_gpu,       ///< The array belongs to another GPU.
    out_of_memory,   ///< The device or the host is out of memory, or Options::memory_limit was reached.
    limit_exceeded,  ///< A limit of the driver or of fragpu was passed.
    check_failed,    ///< A kernel failed as it ran: an `assert`, a check, or a bad access in OpenCL C.
};

/// The enumerator's name.
std::string_view to_string(Errc code) noexcept;

/// The only way that anything in fragpu fails. A call that throws for a mistake changes nothing.
class Error : public std::runtime_error {
public:
    Error(Errc code, const std::string& message) : std::runtime_error(message), code_(code) {}

    Errc code() const noexcept { return code_; }

private:
    Errc code_;
};

}  // namespace fragpu
