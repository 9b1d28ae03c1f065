#include "cli/system.hpp"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <mutex>
#include <string>

namespace fragpu::cli {
namespace {

struct Interruptions {
    std::mutex lock;
    std::set<std::filesystem::path> temporaries;
};

// Never destroyed, since a Ctrl-C can come while the program exits.
Interruptions& interruptions = *new Interruptions;

/// Runs on a thread of its own. It keeps the lock, so that no file is made before the program ends.
BOOL WINAPI remove_temporaries_and_end(DWORD /*event*/) {
    interruptions.lock.lock();
    for (const std::filesystem::path& path : interruptions.temporaries) DeleteFileW(path.c_str());
    return FALSE;
}

int errno_for(DWORD error) {
    switch (error) {
        case ERROR_FILE_EXISTS:
        case ERROR_ALREADY_EXISTS: return EEXIST;
        case ERROR_FILE_NOT_FOUND:
        case ERROR_PATH_NOT_FOUND: return ENOENT;
        case ERROR_INVALID_NAME: return EINVAL;
        case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
        case ERROR_DISK_FULL: return ENOSPC;
        default: return EACCES;
    }
}

/// Unlike fopen(), it lets the file be deleted while it is open.
std::FILE* open_to_write(const std::filesystem::path& path, DWORD creation) {
    const HANDLE handle =
        CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    nullptr, creation, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle != INVALID_HANDLE_VALUE) {
        return _fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_WRONLY), "wb");
    }
    errno = errno_for(GetLastError());
    return nullptr;
}

std::FILE* in_binary(std::FILE* stream) {
    if (stream != stdin) std::fflush(stream);
    _setmode(_fileno(stream), _O_BINARY);
    return stream;
}

}  // namespace

void print_in_utf8() {
    static const UINT code_page_before = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8) != 0) std::atexit([] { SetConsoleOutputCP(code_page_before); });
}

bool errors_go_to_a_terminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

unsigned long process_id() { return GetCurrentProcessId(); }

// Windows has no paths for the standard streams, so the program lends it those of other systems.

bool use_standard_input_for(const std::filesystem::path& path) {
    if (path.native() != L"/dev/stdin") return false;
    in_binary(stdin);
    return true;
}

std::FILE* standard_stream_at(const std::filesystem::path& path) {
    if (path.native() == L"/dev/stdout") return in_binary(stdout);
    return path.native() == L"/dev/stderr" ? in_binary(stderr) : nullptr;
}

bool is_pipe_or_device(const std::filesystem::path& path) {
    // In full, NUL is \\.\NUL and a pipe is \\.\pipe\NAME. To open a pipe and ask would use up its reader.
    std::wstring full(MAX_PATH, L'\0');
    GetFullPathNameW(path.c_str(), MAX_PATH, full.data(), nullptr);
    return full.starts_with(LR"(\\.\)");
}

bool may_write(const std::filesystem::path& path) {
    constexpr int write_access = 2;
    return is_pipe_or_device(path) || _waccess(path.c_str(), write_access) == 0;
}

std::FILE* open_pipe_or_device(const std::filesystem::path& path) {
    return open_to_write(path, OPEN_EXISTING);
}

/// On Windows a file takes its permissions from its folder.
std::FILE* create_new_file(const std::filesystem::path& path, const std::filesystem::path& /*model*/) {
    return open_to_write(path, CREATE_NEW);
}

bool wait_for_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }

Uninterrupted::Uninterrupted() {
    [[maybe_unused]] static const BOOL caught = SetConsoleCtrlHandler(remove_temporaries_and_end, TRUE);
    interruptions.lock.lock();
}

Uninterrupted::~Uninterrupted() { interruptions.lock.unlock(); }

std::set<std::filesystem::path>& Uninterrupted::temporaries() const { return interruptions.temporaries; }

}  // namespace fragpu::cli
