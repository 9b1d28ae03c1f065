#include "formats/npz.hpp"

#include <zip.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <deque>
#include <istream>
#include <memory>
#include <new>

#include "formats/npy.hpp"
#include "formats/npy_header.hpp"
#include "formats/open_choice.hpp"
#include "formats/streams.hpp"
#include "formats/text.hpp"
#include "support/fail.hpp"

namespace fragpu::formats {
namespace {

constexpr std::string_view array_extension = ".npy";

struct ReleaseZip {
    void operator()(zip_t* archive) const { zip_discard(archive); }
    void operator()(zip_source_t* source) const { zip_source_free(source); }
    void operator()(zip_file_t* file) const { zip_fclose(file); }
};

template <class T>
using ZipHandle = std::unique_ptr<T, ReleaseZip>;

[[noreturn]] void refuse_archive(std::string_view reason) {
    fail(Errc::bad_argument, "the .npz archive is damaged or unsupported: ", reason);
}

/// The source stays the caller's too.
ZipHandle<zip_t> open_archive(const ZipHandle<zip_source_t>& source, int flags) {
    if (!source) throw std::bad_alloc();
    zip_error_t error;
    zip_error_init(&error);
    ZipHandle<zip_t> archive(zip_open_from_source(source.get(), flags, &error));
    if (archive) {
        zip_source_keep(source.get());
        return archive;
    }
    const std::string reason = zip_error_code_zip(&error) == ZIP_ER_NOZIP
                                   ? "it is truncated, or is no archive"
                                   : zip_error_strerror(&error);
    zip_error_fini(&error);
    refuse_archive(reason);
}

/// Answers libzip's requests from a RandomAccess.
zip_int64_t serve_archive(void* state, void* data, zip_uint64_t size, zip_source_cmd_t command) {
    auto& file = *static_cast<RandomAccess*>(state);
    switch (command) {
        case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
        case ZIP_SOURCE_READ: return static_cast<zip_int64_t>(file.read(data, size));
        case ZIP_SOURCE_TELL: return static_cast<zip_int64_t>(file.position());
        case ZIP_SOURCE_SEEK: {
            const zip_int64_t position =
                zip_source_seek_compute_offset(file.position(), file.size(), data, size, nullptr);
            if (position < 0) return -1;
            file.seek(static_cast<std::uint64_t>(position));
            return 0;
        }
        case ZIP_SOURCE_STAT:
            static_cast<zip_stat_t*>(data)->size = file.size();
            static_cast<zip_stat_t*>(data)->valid |= ZIP_STAT_SIZE;
            return sizeof(zip_stat_t);
        case ZIP_SOURCE_ERROR: {
            // Only a seek can fail. libzip seeks back from the end to find a short archive's directory.
            const zip_error_t error{ZIP_ER_SEEK, EINVAL, nullptr};
            return zip_error_to_data(&error, data, size);
        }
        default: return 0;
    }
}

/// An entry's bytes as they are inflated. Reading throws for damage, and past the size that the entry claims.
class EntryBuffer : public std::streambuf {
public:
    EntryBuffer(zip_t* archive, const zip_stat_t& entry)
        : file_(zip_fopen_index(archive, entry.index, 0)), left_(entry.size) {
        if (!file_) refuse_archive(zip_strerror(archive));
    }

private:
    int_type underflow() override {
        const zip_int64_t count = zip_fread(file_.get(), buffer_.data(), buffer_.size());
        if (count < 0 || zip_error_code_zip(zip_file_get_error(file_.get())) != ZIP_ER_OK)
            refuse_archive(zip_file_strerror(file_.get()));
        if (std::cmp_greater(count, left_)) refuse_archive("an array is longer than the archive says");
        left_ -= static_cast<std::uint64_t>(count);
        setg(buffer_.data(), buffer_.data(), buffer_.data() + count);
        return count > 0 ? traits_type::to_int_type(buffer_[0]) : traits_type::eof();
    }

    ZipHandle<zip_file_t> file_;
    std::uint64_t left_;
    std::array<char, 1 << 16> buffer_{};
};

std::vector<std::string> array_names(zip_t* archive) {
    std::vector<std::string> names;
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive, 0); ++index) {
        const char* const entry = zip_get_name(archive, static_cast<zip_uint64_t>(index), 0);
        const std::string_view name = entry == nullptr ? "" : entry;
        if (name.ends_with(array_extension))
            names.emplace_back(name.substr(0, name.size() - array_extension.size()));
    }
    return names;
}

std::string choose_array(const std::vector<std::string>& names, const NpzOptions& options) {
    if (names.empty()) {
        fail(Errc::unsupported,
             "this zip archive holds no .npy array; if it is a spreadsheet, save it as CSV");
    }
    const std::string& wanted = options.name.empty() ? options.likely_name : options.name;
    if (std::ranges::count(names, wanted) > 0) return wanted;
    if (!options.name.empty())
        fail(Errc::bad_argument, "it has no array ", in_quotes(wanted), "; it holds ", listed(names));
    if (names.size() == 1) return names.front();
    throw OpenChoice(OpenChoice::Topic::part, concat("it holds the arrays ", listed(names), "; choose one"),
                     names.front());
}

void check_inflation(const zip_stat_t& entry, std::uint64_t archive_size) {
    const std::uint64_t stored = std::min<std::uint64_t>(entry.comp_size, archive_size);
    if (entry.size <= max_freely_inflated_bytes || entry.size / max_inflation <= stored) return;
    fail(Errc::limit_exceeded, "it inflates from ", stored, " bytes to ", entry.size, "; above ",
         max_freely_inflated_bytes, " bytes the limit is ", max_inflation,
         " times, so save it with numpy.savez() or numpy.save()");
}

/// The source gets a copy of its own: when an archive changes, libzip 1.7 frees even bytes that it was only
/// lent.
ZipHandle<zip_source_t> source_holding(std::string_view bytes) {
    ZipHandle<zip_source_t> source(zip_source_buffer_create(nullptr, 0, 0, nullptr));
    if (!source || zip_source_begin_write(source.get()) != 0 ||
        (!bytes.empty() && zip_source_write(source.get(), bytes.data(), bytes.size()) < 0) ||
        zip_source_commit_write(source.get()) != 0) {
        throw std::bad_alloc();
    }
    return source;
}

std::string contents_of(zip_source_t* source) {
    zip_stat_t status;
    if (zip_source_stat(source, &status) != 0 || zip_source_open(source) != 0) throw std::bad_alloc();
    std::string bytes(status.size, '\0');
    const zip_int64_t count = zip_source_read(source, bytes.data(), bytes.size());
    zip_source_close(source);
    if (std::cmp_not_equal(count, bytes.size())) throw std::bad_alloc();
    return bytes;
}

/// `header` and the array must last until the archive is closed.
void add_array(zip_t* archive, const NamedArray& named, std::string_view header) {
    const auto fragment = [](std::string_view bytes) {
        return zip_buffer_fragment_t{reinterpret_cast<zip_uint8_t*>(const_cast<char*>(bytes.data())),
                                     bytes.size()};
    };
    const std::array fragments{fragment(header), fragment(npy_body_of(*named.array))};
    zip_source_t* const source =
        zip_source_buffer_fragment(archive, fragments.data(), fragments[1].length > 0 ? 2 : 1, 0);
    const zip_int64_t index = zip_file_add(archive, concat(named.name, array_extension).c_str(), source,
                                           ZIP_FL_OVERWRITE | ZIP_FL_ENC_UTF_8);
    if (index < 0) zip_source_free(source);
    if (index < 0 ||
        zip_set_file_compression(archive, static_cast<zip_uint64_t>(index), ZIP_CM_STORE, 0) != 0) {
        fail(Errc::bad_argument, "cannot add the array ", in_quotes(named.name), ": ", zip_strerror(archive));
    }
}

}  // namespace

HostArray read_npz(std::istream& in, const NpzOptions& options) {
    RandomAccess file(in);
    const ZipHandle<zip_source_t> source(zip_source_function_create(serve_archive, &file, nullptr));
    const ZipHandle<zip_t> archive = open_archive(source, ZIP_RDONLY);
    const std::string name = choose_array(array_names(archive.get()), options);
    try {
        zip_stat_t entry;
        if (zip_stat(archive.get(), concat(name, array_extension).c_str(), 0, &entry) != 0)
            refuse_archive(zip_strerror(archive.get()));
        check_inflation(entry, file.size());
        EntryBuffer buffer(archive.get(), entry);
        std::istream array(&buffer);
        array.exceptions(std::ios::badbit);
        return read_npy(array, options.type, entry.size);
    } catch (const Error& error) {
        fail(error.code(), "the array ", in_quotes(name), ": ", error.what());
    }
}

std::string encode_npz(std::span<const NamedArray> arrays, std::string_view earlier) {
    const ZipHandle<zip_source_t> source = source_holding(earlier);
    ZipHandle<zip_t> archive = open_archive(source, earlier.empty() ? ZIP_TRUNCATE : 0);
    std::deque<std::string> headers;
    for (const NamedArray& named : arrays)
        add_array(archive.get(), named, headers.emplace_back(npy_header_for(*named.array)));
    if (zip_close(archive.get()) != 0)
        fail(Errc::bad_argument, "cannot make the archive: ", zip_strerror(archive.get()));
    static_cast<void>(archive.release());  // Closing freed it.
    return contents_of(source.get());
}

}  // namespace fragpu::formats
