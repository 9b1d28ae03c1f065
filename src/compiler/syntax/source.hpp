#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <fragpu/error.hpp>

#include "support/text.hpp"

namespace fragpu::compiler {

/// Text that a user wrote, able to show a place in itself. The files that it includes follow it, so one
/// offset says where a token is.
class Source {
public:
    /// `code` is the Errc of every mistake in the text. Throws Errc::limit_exceeded past `max_bytes`.
    Source(std::string_view name, std::string_view text, Errc code, std::size_t max_bytes);

    /// Adds a file, and returns where it starts. Throws as the constructor does.
    std::size_t add(std::string_view name, std::string_view text);

    /// The text without its byte order mark, and with every line ending as '\n'.
    const std::string& text() const { return text_; }

    /// Has the line after the one at `offset` reported as `number`, as `#line` asks.
    void renumber(std::size_t offset, std::size_t number);
    void renumber(std::size_t offset, std::size_t number, std::string_view file);

    std::size_t line_number(std::size_t offset) const { return line_at(offset).number; }
    std::string file_name(std::size_t offset) const { return line_at(offset).file; }

    /// "name:line:column: error: message", then that line, then a caret under `offset`.
    std::string report(std::size_t offset, std::string_view message) const;

    template <class... Parts>
    [[noreturn]] void fail_at(std::size_t offset, const Parts&... parts) const {
        fail_at(code_, offset, parts...);
    }

    template <class... Parts>
    [[noreturn]] void fail_at(Errc code, std::size_t offset, const Parts&... parts) const {
        throw Error(code, report(offset, concat(parts...)));
    }

private:
    struct Line {
        std::string file;
        std::size_t number;
    };

    Line line_at(std::size_t offset) const;

    std::string text_;
    std::vector<std::size_t> line_ends_;
    Errc code_;
    std::size_t max_bytes_;
    std::map<std::size_t, Line> known_lines_;  // By the offset of their start.
};

}  // namespace fragpu::compiler
