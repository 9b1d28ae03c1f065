// Files in and out. Paths are UTF-8. Every failure is an Error that names the file and gives the system's
// reason.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fragpu::cli {

/// The one way to make a std::filesystem::path: on Windows, its own constructor may not take text as UTF-8.
std::filesystem::path native_path(std::string_view path);

/// Whether a file, folder, pipe or device has that name.
bool path_exists(const std::string& path);

/// Whether the name ends in `extension`, which is in lower case, in any case.
bool has_extension(std::string_view path, std::string_view extension);

/// A file or a pipe, open for reading bytes. Only a file can seek.
class InputFile : public std::istream {
public:
    explicit InputFile(const std::string& path);

    /// The first few bytes, which tell formats apart. They are still to be read.
    std::string_view start() const { return start_; }

private:
    std::unique_ptr<std::streambuf> file_;
    std::unique_ptr<std::streambuf> replay_;
    std::string start_;
};

std::string read_file(const std::string& path);

/// The same for an `#include`, which may look elsewhere if there is nothing or a folder at `path`.
std::optional<std::string> read_included(const std::string& path);

/// Whether `path` is a pipe, a device or our own standard output or error: written to, never replaced.
bool is_stream(const std::string& path);

/// Throws if replace_file() could not start, and changes nothing. Call it before long work.
void check_writable(const std::string& path);

/// Whether replacing one of two writable files would replace the other, even if neither exists yet.
bool lead_to_one_file(const std::string& first, const std::string& second);

class Temporary;

/// Files that are replaced together: none before all are whole on the disk. A stream is written at once.
/// A symbolic link is followed, and an earlier file passes its permissions on. Neither a failure nor a signal
/// that can be caught leaves a file behind.
class NewFiles {
public:
    NewFiles();
    ~NewFiles();

    /// `parts`, end to end, will be the file's contents.
    void add(const std::string& path, std::initializer_list<std::string_view> parts);
    void commit();

private:
    struct Pending {
        std::string path;
        std::filesystem::path target;
        std::unique_ptr<Temporary> temporary;
    };
    std::vector<Pending> files_;
};

/// The same for one file. If it throws, an earlier file is as it was.
void replace_file(const std::string& path, std::initializer_list<std::string_view> parts);

}  // namespace fragpu::cli
