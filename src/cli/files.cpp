#include "cli/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <iostream>
#include <iterator>
#include <optional>
#include <system_error>
#include <utility>

#include "support/fail.hpp"

namespace fragpu::cli {
namespace {

namespace fs = std::filesystem;
using Status = struct stat;

[[noreturn]] void refuse(std::string_view action, const fs::path& path, int error) {
    fail(Errc::bad_argument, "cannot ", action, " '", path.string(),
         "': ", std::generic_category().message(error));
}

std::optional<Status> status_of(const fs::path& path) {
    Status status{};
    if (::stat(path.c_str(), &status) != 0) return std::nullopt;
    return status;
}

/// The descriptor of our standard output or error, if `path` leads to it.
std::optional<int> standard_stream_at(const fs::path& path) {
    const auto status = status_of(path);
    for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
        Status stream{};
        if (status && ::fstat(descriptor, &stream) == 0 && stream.st_dev == status->st_dev &&
            stream.st_ino == status->st_ino) {
            return descriptor;
        }
    }
    return std::nullopt;
}

/// Where the links at `path` lead, whether or not a file is there yet.
fs::path follow_links(const fs::path& path) {
    constexpr int max_links = 40;
    fs::path target = path;
    for (int links = 0; links < max_links; ++links) {
        std::error_code not_a_link;
        const fs::path next = fs::read_symlink(target, not_a_link);
        if (not_a_link) return target;
        target = target.parent_path() / next;
    }
    refuse("write", path, ELOOP);
}

/// Refuses what a plain write would refuse but a rename would not, or only after the work.
void check_target(const fs::path& path) {
    if (path.empty()) refuse("write", path, ENOENT);
    const auto status = status_of(path);
    if (!status && errno != ENOENT) refuse("write", path, errno);
    if (status && S_ISDIR(status->st_mode)) refuse("write", path, EISDIR);
    if (status && !standard_stream_at(path) && ::access(path.c_str(), W_OK) != 0)
        refuse("write", path, errno);
}

}  // namespace

/// A file being written. Unless it is a stream, it is a temporary beside the target until commit().
class Destination {
public:
    explicit Destination(fs::path path) : path_(std::move(path)) {
        check_target(path_);
        if (const auto standard = standard_stream_at(path_)) {
            std::cout.flush();
            descriptor_ = ::dup(*standard);
        } else if (is_stream(path_)) {
            descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CLOEXEC);
        } else {
            open_temporary();
        }
        require(descriptor_ >= 0);
    }

    Destination(const Destination&) = delete;
    Destination& operator=(const Destination&) = delete;

    ~Destination() {
        if (descriptor_ >= 0) ::close(descriptor_);
        if (!temporary_.empty()) ::unlink(temporary_.c_str());
    }

    void write(std::string_view bytes) {
        constexpr std::size_t max_write = 1 << 30;  // macOS refuses 2 GiB at once.
        while (!bytes.empty()) {
            const ssize_t written = ::write(descriptor_, bytes.data(), std::min(bytes.size(), max_write));
            if (written < 0 && errno == EINTR) continue;
            require(written >= 0);
            bytes.remove_prefix(static_cast<std::size_t>(written));
        }
    }

    bool is_temporary() const { return !temporary_.empty(); }

    /// For a temporary, as is commit().
    void sync() {
        // Some file systems have no permissions or cannot sync. The contents are whole all the same.
        if (const auto earlier = status_of(target_)) ::fchmod(descriptor_, earlier->st_mode & 0777);
        require(::fsync(descriptor_) == 0 || errno == EINVAL || errno == ENOTSUP);
        require(::close(std::exchange(descriptor_, -1)) == 0);
    }

    void commit() {
        require(::rename(temporary_.c_str(), target_.c_str()) == 0);
        temporary_.clear();
    }

private:
    void open_temporary() {
        target_ = follow_links(path_);
        const auto earlier = status_of(target_);
        const mode_t mode = earlier ? earlier->st_mode & 0777 : 0666;
        int attempt = 0;
        do {
            temporary_ = target_.parent_path() / concat(".fragpu-", ::getpid(), '-', attempt++, ".tmp");
            descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        } while (descriptor_ < 0 && errno == EEXIST);
    }

    void require(bool succeeded) const {
        if (!succeeded) refuse("write", path_, errno);
    }

    fs::path path_;
    fs::path target_;
    fs::path temporary_;
    int descriptor_ = -1;
};

std::ifstream open_file(const fs::path& path) {
    if (const auto status = status_of(path); status && S_ISDIR(status->st_mode)) refuse("read", path, EISDIR);
    std::ifstream in(path, std::ios::binary);
    if (!in) refuse("read", path, errno);
    return in;
}

std::string read_file(const fs::path& path) {
    std::ifstream in = open_file(path);
    try {
        return {std::istreambuf_iterator<char>(in), std::istreambuf_iterator<char>()};
    } catch (const std::ios::failure&) {
        refuse("read", path, EIO);
    }
}

bool has_extension(const fs::path& path, std::string_view extension) {
    std::string name = path.string();
    for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return name.ends_with(extension);
}

bool is_stream(const fs::path& path) {
    const auto status = status_of(path);
    return status && !S_ISDIR(status->st_mode) && (!S_ISREG(status->st_mode) || standard_stream_at(path));
}

void check_writable(const fs::path& path) {
    // Opening a pipe and closing it again would end its reader's input.
    if (is_stream(path)) return check_target(path);
    const Destination trial(path);
}

NewFiles::NewFiles() = default;
NewFiles::~NewFiles() = default;

void NewFiles::add(const fs::path& path, std::initializer_list<std::string_view> parts) {
    auto file = std::make_unique<Destination>(path);
    for (const std::string_view part : parts) file->write(part);
    if (!file->is_temporary()) return;
    file->sync();
    files_.push_back(std::move(file));
}

void NewFiles::commit() {
    for (const auto& file : files_) file->commit();
    files_.clear();
}

void replace_file(const fs::path& path, std::initializer_list<std::string_view> parts) {
    NewFiles files;
    files.add(path, parts);
    files.commit();
}

}  // namespace fragpu::cli
