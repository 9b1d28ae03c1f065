// Reading from a stream that may be a file or a pipe.
#pragma once

#include <cstddef>
#include <cstdint>
#include <istream>
#include <optional>
#include <string>

namespace fragpu::formats {

/// Nothing for a stream that cannot tell, such as a pipe.
std::optional<std::uint64_t> bytes_left(std::istream& in);

/// Reads to the end, or `count` bytes if that comes first. Allocates only for bytes that are there.
std::string read_at_most(std::istream& in, std::size_t count);
void append_at_most(std::istream& in, std::size_t count, std::string& bytes);

inline constexpr std::size_t max_piped_bytes = std::size_t{1} << 30;

/// A stream for a format that is not read in order. A file is read in place, and a pipe through memory.
class RandomAccess {
public:
    /// Throws for a pipe of more than max_piped_bytes.
    explicit RandomAccess(std::istream& in);

    std::uint64_t size() const { return size_; }
    std::uint64_t position() const { return position_; }
    void seek(std::uint64_t position) { position_ = position; }

    /// Gives the number of bytes read, which is short at the end.
    std::size_t read(void* bytes, std::size_t count);

private:
    std::istream* file_ = nullptr;
    std::string piped_;
    std::uint64_t size_ = 0;
    std::uint64_t position_ = 0;
};

}  // namespace fragpu::formats
