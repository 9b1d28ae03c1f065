#include "formats/streams.hpp"

#include <algorithm>

#include "support/fail.hpp"

namespace fragpu::formats {

std::optional<std::uint64_t> bytes_left(std::istream& in) {
    const std::streampos here = in.tellg();
    if (here < 0) return std::nullopt;
    const std::streamoff left = in.seekg(0, std::ios::end).tellg() - here;
    in.clear();
    in.seekg(here);
    if (left < 0) return std::nullopt;
    return left;
}

std::string read_at_most(std::istream& in, std::size_t count) {
    std::string bytes;
    append_at_most(in, count, bytes);
    return bytes;
}

void append_at_most(std::istream& in, std::size_t count, std::string& bytes) {
    constexpr std::size_t chunk = 1 << 16;
    if (!in) return;
    bytes.reserve(bytes.size() + std::min<std::uint64_t>(count, bytes_left(in).value_or(0) + chunk));
    while (in && count > 0) {
        const std::size_t before = bytes.size();
        bytes.resize(before + std::min(count, chunk));
        in.read(&bytes[before], static_cast<std::streamsize>(bytes.size() - before));
        bytes.resize(before + static_cast<std::size_t>(in.gcount()));
        count -= bytes.size() - before;
    }
}

RandomAccess::RandomAccess(std::istream& in) {
    if (const std::optional<std::uint64_t> size = bytes_left(in)) {
        file_ = &in;
        size_ = *size;
        return;
    }
    piped_ = read_at_most(in, max_piped_bytes);
    size_ = piped_.size();
    if (in.peek() != std::istream::traits_type::eof()) {
        fail(Errc::limit_exceeded, "at most ", max_piped_bytes,
             " bytes of this format can come through a pipe; save it as a file");
    }
}

std::size_t RandomAccess::read(void* bytes, std::size_t count) {
    if (position_ >= size_) return 0;
    count = std::min<std::uint64_t>(count, size_ - position_);
    if (file_ == nullptr) {
        piped_.copy(static_cast<char*>(bytes), count, position_);
    } else {
        file_->seekg(static_cast<std::streamoff>(position_));
        file_->read(static_cast<char*>(bytes), static_cast<std::streamsize>(count));
        count = static_cast<std::size_t>(file_->gcount());
    }
    position_ += count;
    return count;
}

}  // namespace fragpu::formats
