#pragma once

#include <functional>
#include <utility>

#include <fragpu/fragpu.hpp>

#include "core/device.hpp"

namespace fragpu {

inline gl::Functions& functions_of(const GPU& on) { return detail::Access::device(on)->driver().gl; }

/// Stands in for one function of a GPU's table for as long as it lives: `Spy<&gl::Functions::Finish>`.
template <auto Member,
          class Pointer = std::remove_reference_t<decltype(std::declval<gl::Functions>().*Member)>>
class Spy;

template <auto Member, class Result, class... Arguments>
class Spy<Member, Result (*)(Arguments...)> {
public:
    using Replacement = std::function<Result(Arguments...)>;

    /// Without a replacement it only counts calls.
    explicit Spy(const GPU& on, Replacement replacement = {})
        : slot_(functions_of(on).*Member), real_(slot_), replacement_(std::move(replacement)) {
        active() = this;
        slot_ = [](Arguments... arguments) {
            ++active()->calls_;
            return active()->replacement_ ? active()->replacement_(arguments...) : real(arguments...);
        };
    }
    Spy(const Spy&) = delete;
    Spy& operator=(const Spy&) = delete;
    ~Spy() { slot_ = real_; }

    static Result real(Arguments... arguments) { return active()->real_(arguments...); }
    int calls() const { return calls_; }

private:
    static Spy*& active() {
        static Spy* spy = nullptr;
        return spy;
    }

    Result (*&slot_)(Arguments...);
    Result (*real_)(Arguments...);
    Replacement replacement_;
    int calls_ = 0;
};

/// Counts draws and dispatches.
class LaunchCounter {
public:
    explicit LaunchCounter(const GPU& on) : draws_(on), points_(on), dispatches_(on) {}
    int calls() const { return draws_.calls() + points_.calls() + dispatches_.calls(); }

private:
    Spy<&gl::Functions::DrawArrays> draws_;
    Spy<&gl::Functions::DrawArraysInstanced> points_;
    Spy<&gl::Functions::DispatchCompute> dispatches_;
};

}  // namespace fragpu
