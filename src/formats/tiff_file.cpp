#include "formats/tiff_file.hpp"

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <new>

#include "support/fail.hpp"

namespace fragpu::formats {
namespace {

constexpr std::size_t max_complaint = 256;

void note_error(const char* /*module*/, const char* format, std::va_list arguments) {
    std::array<char, max_complaint> reason{};
    std::vsnprintf(reason.data(), reason.size(), format, arguments);
    if (TiffFile::complaint().empty()) TiffFile::complaint() = reason.data();
}

/// Most warnings are about tags. The decoders of JPEG and fax only warn when they make up pixels.
void note_warning(const char* module, const char* format, std::va_list arguments) {
    const std::string_view name = module == nullptr ? "" : module;
    if (name == "JPEGLib" || name.starts_with("Fax")) note_error(module, format, arguments);
}

}  // namespace

TiffFile::TiffFile(RandomAccess& file) : in_(&file) { open("rm"); }

TiffFile::TiffFile(std::string& bytes, bool is_big) : out_(&bytes) { open(is_big ? "w8" : "w"); }

TiffFile::~TiffFile() { TIFFClose(tiff_); }

std::string& TiffFile::complaint() {
    thread_local std::string text;
    return text;
}

void TiffFile::refuse(std::string_view reason) const {
    fail(Errc::bad_argument,
         in_ != nullptr ? "the TIFF is damaged or unsupported: " : "cannot make the TIFF: ",
         reason.empty() ? "its pixels are not all there" : reason);
}

void TiffFile::open(const char* mode) {
    complaint().reserve(max_complaint);  // So that the handlers, which C calls, cannot throw.
    TIFFSetErrorHandler(note_error);
    TIFFSetWarningHandler(note_warning);
    require([&] {
        tiff_ = TIFFClientOpen(
            "the file", mode, this, read, write, seek, [](thandle_t) { return 0; }, size, nullptr, nullptr);
        return tiff_ != nullptr;
    });
}

tmsize_t TiffFile::read(thandle_t self, void* bytes, tmsize_t count) {
    auto& file = *static_cast<TiffFile*>(self);
    auto done = static_cast<std::size_t>(count);
    if (file.in_ != nullptr) {
        file.in_->seek(file.position_);
        done = file.in_->read(bytes, done);
    } else {
        done = file.out_->copy(static_cast<char*>(bytes), done, std::min(file.position_, size(self)));
    }
    file.position_ += done;
    return static_cast<tmsize_t>(done);
}

tmsize_t TiffFile::write(thandle_t self, void* bytes, tmsize_t count) try {
    auto& file = *static_cast<TiffFile*>(self);
    const std::size_t end = file.position_ + static_cast<std::size_t>(count);
    if (end > file.out_->size()) file.out_->resize(end);
    std::memcpy(file.out_->data() + file.position_, bytes, static_cast<std::size_t>(count));
    file.position_ = end;
    return count;
} catch (const std::bad_alloc&) {
    complaint() = "out of memory";
    return -1;
}

toff_t TiffFile::seek(thandle_t self, toff_t offset, int origin) {
    auto& file = *static_cast<TiffFile*>(self);
    if (origin != SEEK_SET) offset += origin == SEEK_CUR ? file.position_ : size(self);
    return file.position_ = offset;
}

toff_t TiffFile::size(thandle_t self) {
    const auto& file = *static_cast<TiffFile*>(self);
    return file.in_ != nullptr ? file.in_->size() : file.out_->size();
}

}  // namespace fragpu::formats
