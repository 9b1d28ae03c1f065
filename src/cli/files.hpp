// Files in and out. Every failure is an Error that names the file and gives the system's reason.
#pragma once

#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace fragpu::cli {

/// Opens a file or a pipe for reading bytes.
std::ifstream open_file(const std::filesystem::path& path);

std::string read_file(const std::filesystem::path& path);

/// Whether the name ends in `extension`, which is in lower case, in any case.
bool has_extension(const std::filesystem::path& path, std::string_view extension);

/// Whether `path` is a pipe, a device or our own standard output or error: written to, never replaced.
bool is_stream(const std::filesystem::path& path);

/// Throws if replace_file() could not start, and changes nothing. Call it before long work.
void check_writable(const std::filesystem::path& path);

class Destination;

/// Files that are replaced together: none before all are whole on the disk. A stream is written at once.
/// A symbolic link is followed, and an earlier file passes its permissions on.
class NewFiles {
public:
    NewFiles();
    ~NewFiles();

    /// `parts`, end to end, will be the file's contents.
    void add(const std::filesystem::path& path, std::initializer_list<std::string_view> parts);
    void commit();

private:
    std::vector<std::unique_ptr<Destination>> files_;
};

/// The same for one file. If it throws, an earlier file is as it was.
void replace_file(const std::filesystem::path& path, std::initializer_list<std::string_view> parts);

}  // namespace fragpu::cli
