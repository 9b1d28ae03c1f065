// A program's binary. It holds sources and no compiled code, so any device and any later release can load it.
//
// It is a series of fields. A number is in decimal and ends with a newline. A text is a number, then so many
// bytes, then a newline.
//
//     fragpu program\n
//     number      the version of this format: 1
//     number      1 for a compiled object, 2 for a library, 4 for an executable
//     number      how many sources follow, each with:
//         text        the source
//         text        its options
//         number      how many files it includes, each with:
//             text        the name that the preprocessor asked for
//             text        the file
//     number      the 64-bit FNV-1a hash of all the bytes before it
//
// Another layout must take the next version, and this one must still be read. tests/icd/ keeps a binary.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fragpu::icd {

/// One source, with all that is needed to compile it again.
struct Module {
    using Files = std::map<std::string, std::string, std::less<>>;

    std::string text{}, options{};
    Files included{};

    bool operator==(const Module&) const = default;
};

struct Binary {
    /// With the values of cl_program_binary_type.
    enum class Kind : std::uint8_t { object = 1, library = 2, executable = 4 };

    Kind kind = Kind::executable;
    std::vector<Module> modules{};

    bool operator==(const Binary&) const = default;
};

std::string write_binary(const Binary& binary);

/// Nothing if the bytes are not such a binary, are damaged, or are of a later version.
std::optional<Binary> read_binary(std::string_view bytes);

}  // namespace fragpu::icd
