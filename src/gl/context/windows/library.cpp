#include "gl/context/library.hpp"

#include <windows.h>

namespace fragpu::gl {

std::optional<std::uint64_t> Library::count_of_loads() { return std::nullopt; }

void* Library::open(const char* name, bool may_load) {
    if (may_load) return LoadLibraryA(name);
    HMODULE module = nullptr;
    GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_PIN, name, &module);
    return module;
}

Library::AnyFunction Library::address_of(const char* name) const {
    return reinterpret_cast<AnyFunction>(GetProcAddress(static_cast<HMODULE>(handle_), name));
}

}  // namespace fragpu::gl
