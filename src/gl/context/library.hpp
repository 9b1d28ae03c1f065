#pragma once

#include <dlfcn.h>

#include <initializer_list>

namespace fragpu::gl {

/// A shared library found at run time. It is never unloaded, as drivers do not survive that.
class Library {
public:
    static Library load(std::initializer_list<const char*> names) { return {names, 0}; }

    /// Finds the library only if something else in the process has loaded it.
    static Library already_loaded(std::initializer_list<const char*> names) { return {names, RTLD_NOLOAD}; }

    explicit operator bool() const { return handle_ != nullptr; }

    /// Returns whether the library has the function.
    template <class Function>
    bool find(const char* name, Function*& function) const {
        function = handle_ != nullptr ? reinterpret_cast<Function*>(dlsym(handle_, name)) : nullptr;
        return function != nullptr;
    }

private:
    Library(std::initializer_list<const char*> names, int flags) {
        for (const char* name : names) {
            if (handle_ == nullptr) handle_ = dlopen(name, RTLD_LAZY | RTLD_LOCAL | flags);
        }
    }

    void* handle_ = nullptr;
};

}  // namespace fragpu::gl
