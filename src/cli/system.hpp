// What the program needs of the operating system, beyond the standard library. system_posix.cpp and
// system_windows.cpp define it. A function that fails leaves its reason in errno.
#pragma once

#include <cstdio>
#include <filesystem>
#include <set>

namespace fragpu::cli {

/// Has the terminal take what the program prints for UTF-8, until it exits.
void print_in_utf8();

bool errors_go_to_a_terminal();

unsigned long process_id();

/// Whether `path` names standard input and cannot be opened as a file. If so, std::cin gives its bytes.
bool use_standard_input_for(const std::filesystem::path& path);

/// stdout or stderr, set to pass bytes unchanged, if `path` leads to one of them. Otherwise null.
std::FILE* standard_stream_at(const std::filesystem::path& path);

bool is_pipe_or_device(const std::filesystem::path& path);

/// Whether we are allowed to write to the file, which exists.
bool may_write(const std::filesystem::path& path);

/// Opens a pipe or a device for writing, or gives null.
std::FILE* open_pipe_or_device(const std::filesystem::path& path);

/// Opens a file that must not exist yet, or gives null. It gets the permissions of `model`, if that exists.
std::FILE* create_new_file(const std::filesystem::path& path, const std::filesystem::path& model);

/// Waits until a flushed file is on the disk, where the file system can tell.
bool wait_for_disk(std::FILE* file);

/// While one lives, a signal or a Ctrl-C that would end the program waits. Do not nest them.
class Uninterrupted {
public:
    Uninterrupted();
    Uninterrupted(const Uninterrupted&) = delete;
    Uninterrupted& operator=(const Uninterrupted&) = delete;
    ~Uninterrupted();

    /// The files that such an end removes first.
    std::set<std::filesystem::path>& temporaries() const;
};

}  // namespace fragpu::cli
