#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <optional>

#include "cli/system.hpp"

namespace fragpu::cli {
namespace {

using Status = struct stat;
using SignalAction = struct sigaction;

std::optional<Status> status_of(const std::filesystem::path& path) {
    Status status{};
    if (::stat(path.c_str(), &status) != 0) return std::nullopt;
    return status;
}

std::FILE* as_file(int descriptor) { return descriptor < 0 ? nullptr : ::fdopen(descriptor, "wb"); }

/// The signals that end a program from outside: a user, a closed terminal or pipe, a time or size limit.
constexpr std::array ending_signals{SIGHUP,  SIGINT,  SIGQUIT, SIGPIPE, SIGALRM,
                                    SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};

struct Interruptions {
    /// A handler cannot take a mutex. Whoever holds this blocks the signals, so a handler that finds it
    /// taken is on another thread, and can spin.
    std::atomic_flag lock;
    std::set<std::filesystem::path> temporaries;
    std::array<SignalAction, ending_signals.size()> earlier_actions{};
    sigset_t earlier_mask{};
};

// Never destroyed, since a signal can come while the program exits.
Interruptions& interruptions = *new Interruptions;

sigset_t ending_signal_set() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : ending_signals) sigaddset(&signals, signal);
    return signals;
}

void remove_temporaries_and_end(int signal) {
    while (interruptions.lock.test_and_set()) continue;
    for (const std::filesystem::path& path : interruptions.temporaries) ::unlink(path.c_str());
    for (std::size_t k = 0; k < ending_signals.size(); ++k) {
        ::sigaction(ending_signals[k], &interruptions.earlier_actions[k], nullptr);
    }
    interruptions.lock.clear();
    // It is delivered when this handler returns, so that the exit status names the signal.
    std::raise(signal);
}

void catch_ending_signals() {
    SignalAction action{};
    action.sa_handler = remove_temporaries_and_end;
    action.sa_mask = ending_signal_set();
    for (std::size_t k = 0; k < ending_signals.size(); ++k) {
        SignalAction& earlier = interruptions.earlier_actions[k];
        ::sigaction(ending_signals[k], nullptr, &earlier);
        // A signal that is ignored, as under nohup, stays so.
        if (earlier.sa_handler != SIG_IGN) ::sigaction(ending_signals[k], &action, nullptr);
    }
}

}  // namespace

void print_in_utf8() {}  // Paths are bytes here, and are printed as they came.

bool errors_go_to_a_terminal() { return ::isatty(STDERR_FILENO) != 0; }

unsigned long process_id() { return static_cast<unsigned long>(::getpid()); }

bool use_standard_input_for(const std::filesystem::path& /*path*/) { return false; }

std::FILE* standard_stream_at(const std::filesystem::path& path) {
    const auto status = status_of(path);
    for (std::FILE* const stream : {stdout, stderr}) {
        Status own{};
        if (status && ::fstat(fileno(stream), &own) == 0 && own.st_dev == status->st_dev &&
            own.st_ino == status->st_ino) {
            return stream;
        }
    }
    return nullptr;
}

bool is_pipe_or_device(const std::filesystem::path& path) {
    const auto status = status_of(path);
    return status && !S_ISDIR(status->st_mode) && !S_ISREG(status->st_mode);
}

bool may_write(const std::filesystem::path& path) { return ::access(path.c_str(), W_OK) == 0; }

std::FILE* open_pipe_or_device(const std::filesystem::path& path) {
    return as_file(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
}

std::FILE* create_new_file(const std::filesystem::path& path, const std::filesystem::path& model) {
    const auto earlier = status_of(model);
    const mode_t mode = earlier ? earlier->st_mode & 0777 : 0666;
    const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    // This undoes the umask. It fails, harmlessly, on a file system without permissions.
    if (descriptor >= 0 && earlier) ::fchmod(descriptor, mode);
    return as_file(descriptor);
}

bool wait_for_disk(std::FILE* file) {
    return ::fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP;
}

Uninterrupted::Uninterrupted() {
    const sigset_t signals = ending_signal_set();
    sigset_t earlier_mask;
    ::pthread_sigmask(SIG_BLOCK, &signals, &earlier_mask);
    while (interruptions.lock.test_and_set()) continue;
    interruptions.earlier_mask = earlier_mask;
    static std::once_flag caught;
    std::call_once(caught, catch_ending_signals);
}

Uninterrupted::~Uninterrupted() {
    const sigset_t earlier_mask = interruptions.earlier_mask;
    interruptions.lock.clear();
    ::pthread_sigmask(SIG_SETMASK, &earlier_mask, nullptr);
}

std::set<std::filesystem::path>& Uninterrupted::temporaries() const { return interruptions.temporaries; }

}  // namespace fragpu::cli
