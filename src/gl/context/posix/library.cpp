#include "gl/context/library.hpp"

#include <dlfcn.h>
#ifdef __ELF__
#include <link.h>
#endif

namespace fragpu::gl {

std::optional<std::uint64_t> Library::count_of_loads() {
    std::optional<std::uint64_t> count;
#ifdef __ELF__
    const auto read_first = [](dl_phdr_info* library, std::size_t, void* result) {
        *static_cast<decltype(count)*>(result) = library->dlpi_adds;
        return 1;
    };
    dl_iterate_phdr(read_first, &count);
#endif
    return count;
}

void* Library::open(const char* name, bool may_load) {
    return dlopen(name, RTLD_LAZY | RTLD_LOCAL | (may_load ? 0 : RTLD_NOLOAD));
}

Library::AnyFunction Library::address_of(const char* name) const {
    return reinterpret_cast<AnyFunction>(dlsym(handle_, name));
}

}  // namespace fragpu::gl
