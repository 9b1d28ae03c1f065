// An open TIFF, with libtiff's complaints as Errors.
#pragma once

#include <tiffio.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "formats/streams.hpp"

namespace fragpu::formats {

/// One a thread at a time: libtiff's handlers are global.
class TiffFile {
public:
    /// For reading.
    explicit TiffFile(RandomAccess& file);

    /// For writing. `is_big` makes a BigTIFF, which can pass 4 GiB.
    TiffFile(std::string& bytes, bool is_big);

    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;
    ~TiffFile();

    TIFF* get() const { return tiff_; }

    /// A tag's value, the format's default, or else `otherwise`. T must be the tag's own type.
    template <class T>
    T tag(std::uint32_t number, T otherwise = {}) const {
        TIFFGetFieldDefaulted(tiff_, number, &otherwise);
        return otherwise;
    }

    /// Calls libtiff, and throws its reason unless `call` returns true.
    template <class Call>
    void require(const Call& call) const {
        complaint().clear();
        if (!call()) refuse(complaint());
    }

    /// The first error since require() began, or warning of pixels made up. It is empty if there was none.
    static std::string& complaint();

    [[noreturn]] void refuse(std::string_view reason) const;

private:
    void open(const char* mode);

    static tmsize_t read(thandle_t self, void* bytes, tmsize_t count);
    static tmsize_t write(thandle_t self, void* bytes, tmsize_t count);
    static toff_t seek(thandle_t self, toff_t offset, int origin);
    static toff_t size(thandle_t self);

    TIFF* tiff_ = nullptr;
    RandomAccess* in_ = nullptr;
    std::string* out_ = nullptr;
    std::uint64_t position_ = 0;
};

}  // namespace fragpu::formats
