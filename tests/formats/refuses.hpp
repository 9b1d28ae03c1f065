#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include <fragpu/error.hpp>

namespace fragpu::formats {

/// Whether `action` throws an Error whose message holds `part`.
template <class Action>
testing::AssertionResult refuses(const Action& action, std::string_view part) {
    try {
        action();
    } catch (const Error& error) {
        if (std::string_view(error.what()).find(part) != std::string_view::npos)
            return testing::AssertionSuccess();
        return testing::AssertionFailure() << "the error lacks \"" << part << "\": " << error.what();
    }
    return testing::AssertionFailure() << "no error says \"" << part << '"';
}

}  // namespace fragpu::formats
