// What the fuzz targets share. Each target is a program with its own check().
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <optional>
#include <string_view>

#include <fragpu/error.hpp>

namespace fragpu::fuzz {

/// Ends the process unless the target's properties hold for `input`. So does any exception.
void check(std::string_view input);

inline void require(bool holds, std::string_view property, std::string_view evidence = "") {
    if (holds) return;
    std::fprintf(stderr, "this does not hold: %.*s\n%.*s\n", static_cast<int>(property.size()),
                 property.data(), static_cast<int>(evidence.size()), evidence.data());
    std::abort();
}

/// What `parse` returns, or nothing if it throws an Error, which `judge` then sees.
template <class Parse, class Judge>
auto attempt(const Parse& parse, const Judge& judge) -> std::optional<decltype(parse())> {
    try {
        return parse();
    } catch (const Error& error) {
        judge(error);
        return std::nullopt;
    }
}

inline void require_code(const Error& error, std::initializer_list<Errc> codes) {
    require(std::ranges::count(codes, error.code()) > 0, "the error has a fitting code", error.what());
}

/// `report` must give a place in the text called `name`, and end with a caret.
inline void require_caret(std::string_view report, std::string_view name) {
    const bool placed = report.starts_with(name) && report.substr(name.size()).starts_with(':');
    require(placed && report.ends_with('^'), "the error points at a place", report);
}

/// An error about a user's text points into it, unless it is about all of the text.
inline void require_place(const Error& error, std::string_view name) {
    const std::string_view report = error.what();
    if (report.starts_with(name) && report.substr(name.size()).starts_with(" is ")) return;
    require_caret(report, name);
}

}  // namespace fragpu::fuzz
