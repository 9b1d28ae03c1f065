#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "icd/object.hpp"

namespace fragpu::icd {

struct Context final : Object<cl_context, CL_INVALID_CONTEXT> {
    using Notify = void(CL_CALLBACK*)(const char* message, const void*, std::size_t, void* data);

    /// Gives the program's callback, or else standard error, the words that a code has no room for.
    void report(const std::string& message) const;

    std::vector<cl_context_properties> properties;
    Notify notify = nullptr;
    void* notify_data = nullptr;
};

}  // namespace fragpu::icd
