#include "cli/progress.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <memory>
#include <utility>

#include "cli/system.hpp"
#include "support/text.hpp"

namespace fragpu::cli {
namespace {

using namespace std::chrono_literals;

std::string rough_duration(double seconds) {
    if (seconds < 120) return concat(std::llround(std::ceil(seconds)), " s");
    if (seconds < 7200) return concat(std::llround(seconds / 60), " min");
    return concat(std::llround(seconds / 3600), " h");
}

}  // namespace

Progress::Progress(std::string label, std::size_t total)
    : Progress(std::move(label), total, std::cerr, errors_go_to_a_terminal(), Clock::now()) {}

Progress::Progress(std::string label, std::size_t total, std::ostream& out, bool terminal,
                   Clock::time_point start)
    : label_(std::move(label)),
      total_(total),
      out_(out),
      terminal_(terminal),
      start_(start),
      next_report_(start + (terminal ? 500ms : 5s)) {}

Progress::~Progress() {
    if (width_shown_ > 0) out_ << concat('\r', std::string(width_shown_, ' '), '\r') << std::flush;
}

void Progress::update(std::size_t done, Clock::time_point now) {
    if (now < next_report_ || done >= total_) return;
    next_report_ = now + (terminal_ ? 100ms : 10s);

    const double fraction = static_cast<double>(done) / static_cast<double>(total_);
    std::string line =
        concat(label_, ": ", done, " of ", total_, " (", static_cast<int>(100 * fraction), "%)");
    const double elapsed = std::chrono::duration<double>(now - start_).count();
    if (done > 0) {
        append(line, ", ", rough_duration(elapsed * (1 - fraction) / fraction), " left");
    } else {
        append(line, ", ", rough_duration(elapsed), " so far");
    }

    if (terminal_) {
        width_shown_ = std::max(width_shown_, line.size());
        line.resize(width_shown_, ' ');
    }
    out_ << (terminal_ ? '\r' + line : line + '\n') << std::flush;
}

formats::OnProgress file_progress(std::string label) {
    return [label = std::move(label), progress = std::shared_ptr<Progress>()](std::size_t done,
                                                                              std::size_t total) mutable {
        if (!progress) progress = std::make_shared<Progress>(label, total);
        progress->update(done);
    };
}

LiveProgress::LiveProgress(std::string label, std::size_t total)
    : progress_(std::move(label), total), reporter_([this, ended = ended_.get_future()] {
          while (ended.wait_for(100ms) == std::future_status::timeout) progress_.update(done_);
      }) {}

LiveProgress::~LiveProgress() {
    ended_.set_value();
    reporter_.join();
}

}  // namespace fragpu::cli
