#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include <fragpu/error.hpp>

namespace fragpu {

/// Whether the call throws an Error that has this code and whose message contains this text.
template <class Call>
testing::AssertionResult fails_with(Errc code, std::string_view text, Call call) {
    try {
        static_cast<void>(call());
    } catch (const Error& error) {
        if (error.code() == code && std::string_view(error.what()).find(text) != std::string_view::npos) {
            return testing::AssertionSuccess();
        }
        return testing::AssertionFailure() << "it threw " << to_string(error.code()) << ": " << error.what();
    }
    return testing::AssertionFailure() << "it threw nothing";
}

}  // namespace fragpu

/// Expects the expression to throw an Error with this Errc, whose message contains this text.
#define EXPECT_ERROR(code, text, ...) \
    EXPECT_TRUE(::fragpu::fails_with(::fragpu::Errc::code, text, [&] { return __VA_ARGS__; }))
