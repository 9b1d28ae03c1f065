#pragma once

#include <array>
#include <csetjmp>
#include <cstdio>
#include <exception>
#include <string_view>
#include <utility>

#include "support/fail.hpp"

namespace fragpu::formats {

/// Turns the failures of a C library, whose error handler must not return, into Errors.
/// An exception cannot portably pass through C, so the handler jumps back here first.
class CErrors {
public:
    /// An Error's message is `heading`, then the library's reason.
    CErrors(Errc code, std::string_view heading) : code_(code), heading_(heading) {}

    /// `call` must own nothing with a destructor while it is inside the library.
    template <class Call>
    void guard(const Call& call) {
        if (setjmp(return_point_) != 0) fail(code_, heading_, reason_.data());
        call();
    }

    /// For the library's callbacks, inside guard().
    [[noreturn]] void raise(const char* reason) {
        std::snprintf(reason_.data(), reason_.size(), "%s", reason);
        std::longjmp(return_point_, 1);
    }

private:
    Errc code_;
    std::string_view heading_;
    std::array<char, 256> reason_{};
    std::jmp_buf return_point_{};
};

/// Carries an exception from a callback of a C library to the code that called the library.
class HeldException {
public:
    /// Once an action has thrown, later ones are left out.
    template <class Action>
    void attempt(const Action& action) noexcept {
        try {
            if (!exception_) action();
        } catch (...) {
            exception_ = std::current_exception();
        }
    }

    void rethrow() {
        if (exception_) std::rethrow_exception(std::exchange(exception_, nullptr));
    }

private:
    std::exception_ptr exception_;
};

}  // namespace fragpu::formats
