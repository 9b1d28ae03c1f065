#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>

namespace fragpu::gl {

/// A shared library found at run time. It is never unloaded, as drivers do not survive that.
class Library {
public:
    /// The first of the names that the system has.
    static Library load(std::initializer_list<const char*> names) { return {names, true}; }

    /// Finds the library only if something else in the process has loaded it.
    static Library already_loaded(std::initializer_list<const char*> names) { return {names, false}; }

    /// How many libraries the process has ever loaded, where the system can say.
    static std::optional<std::uint64_t> count_of_loads();

    explicit operator bool() const { return handle_ != nullptr; }

    /// Returns whether the library has the function.
    template <class Function>
    bool find(const char* name, Function*& function) const {
        function = handle_ != nullptr ? reinterpret_cast<Function*>(address_of(name)) : nullptr;
        return function != nullptr;
    }

private:
    using AnyFunction = void (*)();

    Library(std::initializer_list<const char*> names, bool may_load) {
        for (const char* name : names) {
            if (handle_ == nullptr) handle_ = open(name, may_load);
        }
    }

    static void* open(const char* name, bool may_load);
    AnyFunction address_of(const char* name) const;

    void* handle_ = nullptr;
};

}  // namespace fragpu::gl
