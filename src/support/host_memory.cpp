#include <fragpu/detail/host_memory.hpp>

#include "support/fail.hpp"

namespace fragpu::detail {
namespace {

/// Copying an Error cannot fail, and the runtime has a reserve for exceptions.
const Error& spare_error() {
    // Never destroyed: static objects may outlive it.
    static const auto* const error = new Error(Errc::out_of_memory, "the host ran out of memory");
    return *error;
}

[[maybe_unused]] const Error& made_while_there_is_room = spare_error();

}  // namespace

void refuse_host_allocation() { throw Error(spare_error()); }

void refuse_host_allocation(std::size_t bytes) try {
    fail(Errc::out_of_memory, "the host has no room for ", bytes, " bytes");
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
