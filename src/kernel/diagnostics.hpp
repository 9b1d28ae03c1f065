// Turns a driver's compiler log into an error in the user's terms.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "kernel/kernel.hpp"
#include "kernel/listing.hpp"

namespace fragpu::kernel {

struct LogEntry {
    std::size_t line = 0;  ///< 0 if the log names none, as for a failed link.
    std::string message;
};

/// The first error of a log in Mesa's, NVIDIA's, or ANGLE's and Apple's format.
/// Later errors mostly follow from the first.
LogEntry first_error(std::string_view log);

/// Whether the kernel would fail in this way whatever the values of its constants.
bool is_independent_of_constants(const LogEntry& error);

/// Errc::limit_exceeded if the kernel is only too large for this driver, and otherwise Errc::compile_failed.
Errc code_of(const LogEntry& error);

/// The error with the user's own line and a caret. `listing` is the text that the driver refused.
std::string explain(const Kernel& kernel, const Listing& listing, const LogEntry& error);

}  // namespace fragpu::kernel
