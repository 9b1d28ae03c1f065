#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <future>
#include <iosfwd>
#include <string>
#include <thread>

#include "formats/progress.hpp"

namespace fragpu::cli {

/// Reports long work on standard error, and says nothing about short work.
///
/// On a terminal it keeps one line up to date, and erases it when it is destroyed. Elsewhere it prints
/// a plain line now and then.
class Progress {
public:
    using Clock = std::chrono::steady_clock;

    Progress(std::string label, std::size_t total);
    Progress(std::string label, std::size_t total, std::ostream& out, bool terminal, Clock::time_point start);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// Cheap enough to call at every step. GPU runs do not wait, so count only work that has finished.
    void update(std::size_t done, Clock::time_point now = Clock::now());

private:
    std::string label_;
    std::size_t total_;
    std::ostream& out_;
    bool terminal_;
    Clock::time_point start_;
    Clock::time_point next_report_;
    std::size_t width_shown_ = 0;
};

/// Reports a file being read or written, for as long as the result lives.
formats::OnProgress file_progress(std::string label);

/// A Progress that a thread of its own keeps up to date, so that it shows even during one long step.
class LiveProgress {
public:
    LiveProgress(std::string label, std::size_t total);
    LiveProgress(const LiveProgress&) = delete;
    LiveProgress& operator=(const LiveProgress&) = delete;
    ~LiveProgress();

    void update(std::size_t done) { done_ = done; }

private:
    Progress progress_;
    std::atomic<std::size_t> done_ = 0;
    std::promise<void> ended_;
    std::thread reporter_;
};

}  // namespace fragpu::cli
