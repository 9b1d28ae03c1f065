#pragma once

#include <string>
#include <utility>

#include <fragpu/error.hpp>

namespace fragpu::formats {

/// A file that can be read once its reader is told something. The caller knows how a user would tell it.
class OpenChoice : public Error {
public:
    enum class Topic {
        part,          ///< Which array, columns or page to read.
        decimal_mark,  ///< Whether it is a point or a comma.
        separator,     ///< Whether a comma or a space separates cells, or is inside a number.
    };

    OpenChoice(Topic topic, const std::string& message, std::string example = "")
        : Error(Errc::bad_argument, message), topic_(topic), example_(std::move(example)) {}

    Topic topic() const { return topic_; }

    /// A part or a separator that could be chosen.
    const std::string& example() const { return example_; }

private:
    Topic topic_;
    std::string example_;
};

}  // namespace fragpu::formats
