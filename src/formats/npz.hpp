// NumPy's .npz archives, through libzip.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <span>
#include <string>

#include "formats/host_array.hpp"

namespace fragpu::formats {

/// An array is refused if it inflates both past this many bytes and more than this many times.
inline constexpr std::uint64_t max_freely_inflated_bytes = std::uint64_t{1} << 29;
inline constexpr std::uint64_t max_inflation = 100;

struct NpzOptions {
    std::optional<ElementType> type{};  ///< As for read_npy().
    std::string name{};                 ///< The array to read.
    std::string likely_name{};          ///< Without `name`, the one to read if there are several.
};

/// Reads one array, and checks its checksum. Throws an OpenChoice if it is unclear which.
HostArray read_npz(std::istream& in, const NpzOptions& options = {});

struct NamedArray {
    std::string name;
    const HostArray* array;
};

/// An archive without compression, as numpy.savez() writes. It keeps the other arrays of `earlier`,
/// which is an archive's bytes or empty.
std::string encode_npz(std::span<const NamedArray> arrays, std::string_view earlier = {});

}  // namespace fragpu::formats
