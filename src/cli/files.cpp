#include "cli/files.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <system_error>
#include <utility>

#include "cli/system.hpp"
#include "formats/streams.hpp"
#include "formats/text.hpp"
#include "support/fail.hpp"

namespace fragpu::cli {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(std::string_view action, const std::string& path, std::error_code error) {
    fail(Errc::bad_argument, "cannot ", action, " '", path, "': ", error.message());
}

[[noreturn]] void refuse(std::string_view action, const std::string& path, int error) {
    refuse(action, path, {error, std::generic_category()});
}

/// Gives the bytes that were taken from a pipe, and then the rest of it.
class Replay : public std::streambuf {
public:
    Replay(std::string_view taken, std::streambuf& rest) : rest_(rest) {
        setg(buffer_.data(), buffer_.data(), buffer_.data() + taken.copy(buffer_.data(), buffer_.size()));
    }

private:
    int_type underflow() override {
        const std::streamsize count = rest_.sgetn(buffer_.data(), std::ssize(buffer_));
        setg(buffer_.data(), buffer_.data(), buffer_.data() + count);
        return count > 0 ? traits_type::to_int_type(buffer_[0]) : traits_type::eof();
    }

    std::streambuf& rest_;
    std::array<char, 1 << 16> buffer_{};
};

void write_parts(std::FILE* file, const std::string& path, std::initializer_list<std::string_view> parts) {
    // macOS refuses 2 GiB at once, and a signal waits for a write to a disk.
    constexpr std::size_t max_write = 1 << 24;
    for (std::string_view bytes : parts) {
        while (!bytes.empty()) {
            const std::size_t count = std::min(bytes.size(), max_write);
            if (std::fwrite(bytes.data(), 1, count, file) != count) refuse("write", path, errno);
            bytes.remove_prefix(count);
        }
    }
    if (std::fflush(file) != 0) refuse("write", path, errno);
}

/// Where the links at `path` lead, whether or not a file is there yet.
fs::path follow_links(const std::string& path) {
    constexpr int max_links = 40;
    fs::path target = fs::absolute(native_path(path));
    for (int links = 0; links < max_links; ++links) {
        std::error_code not_a_link;
        const fs::path next = fs::read_symlink(target, not_a_link);
        if (not_a_link) return target;
        target = target.parent_path() / next;
    }
    refuse("write", path, ELOOP);
}

/// Refuses what a plain write would refuse but a rename would not, or only after the work.
void check_target(const std::string& path) {
    const fs::path native = native_path(path);
    if (path.empty()) refuse("write", path, ENOENT);
    if (standard_stream_at(native) != nullptr) return;
    if (!is_pipe_or_device(native)) {
        std::error_code error;
        const fs::file_type type = fs::status(native, error).type();
        if (type == fs::file_type::not_found) return;
        if (error) refuse("write", path, error);
        if (type == fs::file_type::directory) refuse("write", path, EISDIR);
    }
    if (!may_write(native)) refuse("write", path, errno);
}

/// A hidden name in the folder of `target`, which no other process uses.
fs::path hidden_beside(const fs::path& target, const fs::path& ending) {
    return (target.parent_path() / concat(".fragpu-", process_id(), '-')).concat(ending.native());
}

}  // namespace

/// A new file, which is removed again unless it is renamed.
class Temporary {
public:
    /// It takes the permissions of `model`. If it cannot be made, error() gives the reason.
    Temporary(fs::path path, const fs::path& model) {
        const Uninterrupted moment;
        file_.reset(create_new_file(path, model));
        error_ = file_ ? 0 : errno;
        if (file_) path_ = *moment.temporaries().insert(std::move(path)).first;
    }
    Temporary(const Temporary&) = delete;
    Temporary& operator=(const Temporary&) = delete;

    ~Temporary() {
        file_.reset();
        if (path_.empty()) return;
        const Uninterrupted moment;
        std::error_code already_gone;
        fs::remove(path_, already_gone);
        moment.temporaries().erase(path_);
    }

    /// An empty file that can replace `target`, which the user calls `path`.
    static std::unique_ptr<Temporary> beside(const fs::path& target, const std::string& path) {
        for (int attempt = 0;; ++attempt) {
            auto file = std::make_unique<Temporary>(hidden_beside(target, concat(attempt, ".tmp")), target);
            if (file->error() == 0) return file;
            if (file->error() != EEXIST) refuse("write", path, file->error());
        }
    }

    int error() const { return error_; }

    void fill(const std::string& path, std::initializer_list<std::string_view> parts) {
        write_parts(file_.get(), path, parts);
        if (!wait_for_disk(file_.get()) || std::fclose(file_.release()) != 0) refuse("write", path, errno);
    }

    std::error_code rename(const fs::path& target, const Uninterrupted& moment) {
        std::error_code error;
        fs::rename(path_, target, error);
        if (!error) moment.temporaries().erase(std::exchange(path_, {}));
        return error;
    }

private:
    fs::path path_;
    OpenFile file_;
    int error_ = 0;
};

fs::path native_path(std::string_view path) { return std::u8string(path.begin(), path.end()); }

bool path_exists(const std::string& path) {
    const fs::path native = native_path(path);
    std::error_code unreadable;
    return use_standard_input_for(native) || is_pipe_or_device(native) || fs::exists(native, unreadable);
}

bool has_extension(std::string_view path, std::string_view extension) {
    return formats::lower_case(path).ends_with(extension);
}

InputFile::InputFile(const std::string& path) : std::istream(std::cin.rdbuf()), start_(8, '\0') {
    const fs::path native = native_path(path);
    bool can_seek = false;
    if (!use_standard_input_for(native)) {
        can_seek = !is_pipe_or_device(native);
        std::error_code unreadable;
        if (can_seek && fs::is_directory(native, unreadable)) refuse("read", path, EISDIR);
        auto file = std::make_unique<std::filebuf>();
        if (file->open(native, std::ios::in | std::ios::binary) == nullptr) refuse("read", path, errno);
        file_ = std::move(file);
        rdbuf(file_.get());
    }
    read(start_.data(), std::ssize(start_));
    if (bad()) refuse("read", path, EIO);
    start_.resize(static_cast<std::size_t>(gcount()));
    clear();
    if (can_seek && seekg(-std::ssize(start_), std::ios::cur)) return;
    replay_ = std::make_unique<Replay>(start_, *rdbuf());
    rdbuf(replay_.get());
}

std::string read_file(const std::string& path) {
    // Far more than a kernel may have, so that only the wrong file is refused here.
    constexpr std::size_t max_bytes = 1 << 26;
    InputFile in(path);
    std::string bytes = formats::read_at_most(in, max_bytes + 1);
    if (in.bad()) refuse("read", path, EIO);
    if (bytes.size() > max_bytes) refuse("read", path, EFBIG);
    return bytes;
}

std::optional<std::string> read_included(const std::string& path) {
    std::error_code unreadable;
    if (!path_exists(path) || fs::is_directory(native_path(path), unreadable)) return std::nullopt;
    return read_file(path);
}

bool is_stream(const std::string& path) {
    const fs::path native = native_path(path);
    return standard_stream_at(native) != nullptr || is_pipe_or_device(native);
}

void check_writable(const std::string& path) {
    check_target(path);
    // Opening a pipe and closing it again would end its reader's input.
    if (!is_stream(path)) Temporary::beside(follow_links(path), path);
}

bool lead_to_one_file(const std::string& first, const std::string& second) {
    const fs::path one = follow_links(first);
    const fs::path other = follow_links(second);
    std::error_code missing;
    if (!fs::equivalent(one.parent_path(), other.parent_path(), missing)) return false;
    if (one.filename() == other.filename()) return true;
    // Only the file system knows whether it tells capitals or accents apart.
    const Temporary probe(hidden_beside(one, one.filename()), {});
    return probe.error() == 0 && fs::exists(hidden_beside(one, other.filename()), missing);
}

NewFiles::NewFiles() = default;
NewFiles::~NewFiles() = default;

void NewFiles::add(const std::string& path, std::initializer_list<std::string_view> parts) {
    check_target(path);
    const fs::path native = native_path(path);
    if (std::FILE* const standard = standard_stream_at(native)) {
        std::cout.flush();
        write_parts(standard, path, parts);
    } else if (is_pipe_or_device(native)) {
        const OpenFile stream(open_pipe_or_device(native));
        if (!stream) refuse("write", path, errno);
        write_parts(stream.get(), path, parts);
    } else {
        fs::path target = follow_links(path);
        std::unique_ptr<Temporary> temporary = Temporary::beside(target, path);
        temporary->fill(path, parts);
        files_.push_back({path, std::move(target), std::move(temporary)});
    }
}

void NewFiles::commit() {
    const std::vector<Pending> files = std::exchange(files_, {});
    const Uninterrupted moment;
    for (const Pending& file : files) {
        if (const std::error_code error = file.temporary->rename(file.target, moment)) {
            refuse("write", file.path, error);
        }
    }
}

void replace_file(const std::string& path, std::initializer_list<std::string_view> parts) {
    NewFiles files;
    files.add(path, parts);
    files.commit();
}

}  // namespace fragpu::cli
