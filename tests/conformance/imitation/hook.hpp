// Makes the driver behave as another does, for the GPUs that are opened meanwhile. A Spy changes one GPU once
// it is open, which is too late for what opening asks and probes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

#include "gl/functions.hpp"

namespace fragpu::imitation {

/// From now on, whoever asks EGL or GLFW for this function gets what `wrap` makes of the driver's.
void intercept(const char* name, GLADapiproc (*wrap)(GLADapiproc real));

/// The driver's own function, past any hook.
GLADapiproc real_function(const char* name);

template <std::size_t Size>
struct Name {
    constexpr Name(const char (&literal)[Size]) { std::copy_n(literal, Size, text); }
    char text[Size]{};
};

/// Replaces a GL function for as long as it lives. Hooks on one function nest. Make one with FRAGPU_HOOK.
template <Name name, class Pointer>
class Hook;

template <Name name, class Result, class... Arguments>
class Hook<name, Result (*)(Arguments...)> {
public:
    /// What the call would do without this hook.
    using Next = std::function<Result(Arguments...)>;

    template <class Replacement>
    explicit Hook(Replacement replacement) : next_(current()) {
        intercept(name.text, [](GLADapiproc function) {
            real() = reinterpret_cast<Result (*)(Arguments...)>(function);
            return reinterpret_cast<GLADapiproc>(
                +[](Arguments... arguments) { return current()(arguments...); });
        });
        current() = [this, replacement](Arguments... arguments) { return replacement(next_, arguments...); };
    }
    Hook(const Hook&) = delete;
    Hook& operator=(const Hook&) = delete;
    ~Hook() { current() = next_; }

private:
    static auto& real() {
        static Result (*function)(Arguments...) = nullptr;
        return function;
    }

    /// Never destroyed: static GPUs may outlive it.
    static Next& current() {
        static auto* const call = new Next([](Arguments... arguments) { return real()(arguments...); });
        return *call;
    }

    Next next_;
};

}  // namespace fragpu::imitation

/// Declares a Hook on glNAME, as a variable or a member. The replacement takes `next`, and then GL's
/// arguments.
#define FRAGPU_HOOK(NAME, ...)                                                                               \
    const ::fragpu::imitation::Hook<"gl" #NAME, decltype(::fragpu::gl::Functions::NAME)> hook_on_##NAME##_ { \
        __VA_ARGS__                                                                                          \
    }

/// The driver's own glNAME.
#define FRAGPU_REAL(NAME)                                      \
    reinterpret_cast<decltype(::fragpu::gl::Functions::NAME)>( \
        ::fragpu::imitation::real_function("g"                 \
                                           "l" #NAME))
