#include "core/loop_watch.hpp"

#include <algorithm>
#include <utility>

#include "gl/transfer.hpp"
#include "support/text.hpp"

namespace fragpu::detail {

bool any_flag_is_set(gl::Driver& driver, const std::vector<ArrayData>& flags) {
    constexpr std::size_t piece_bytes = 1U << 20U;
    std::vector<std::uint32_t> piece;
    for (const ArrayData& array : flags) {
        for (std::size_t offset = 0; offset < array.bytes(); offset += piece_bytes) {
            piece.resize(std::min(piece_bytes, array.bytes() - offset) / sizeof piece[0]);
            gl::download(driver, *array.texture, offset, std::as_writable_bytes(std::span(piece)));
            if (std::ranges::max(piece) != 0) return true;
        }
    }
    return false;
}

void LoopWatch::launch(const Run& run, const kernel::Method& method) {
    std::vector<ArrayData> flags = launcher_.launch(
        run, method,
        [this](TexelFormat format, std::size_t texels) { return pool_.texture(format, texels); });
    if (!flags.empty()) watched_ = {run, method.phases, std::move(flags)};
}

bool LoopWatch::is_watching(const gl::Texture& texture) const {
    const auto has_it = [&texture](const ArrayData& output) { return output.texture.get() == &texture; };
    return watched_ && std::ranges::any_of(watched_->run.outputs, has_it);
}

void LoopWatch::settle() {
    while (watched_) check();
}

bool LoopWatch::poll() {
    while (watched_) {
        if (!watched_->fence) watched_->fence.emplace(driver_);
        if (!watched_->fence->is_passed(driver_)) return false;
        check();
    }
    return true;
}

void LoopWatch::check() {
    Watched watched = *std::exchange(watched_, std::nullopt);
    try {
        judge(watched);
    } catch (const std::bad_alloc&) {
        watched_ = std::move(watched);  // Or its results would pass for right.
        throw;
    }
}

void LoopWatch::judge(Watched& watched) {
    try {
        if (!watched.flags.empty() && !any_flag_is_set(driver_, watched.flags)) return;
        watched.flags.clear();
        if (!watched.is_second_attempt) return launch(watched.run, {.canary = true, .phases = true});
    } catch (const Error& error) {
        return record_failure(watched.run, error);
    }
    const kernel::Kernel& kernel = watched.run.kernel->kernel();
    const std::string message =
        concat("this driver stops a kernel's loops after ", driver_.capabilities.loop_budget,
               " turns in all for one element, and this kernel took more; spread the work over several runs");
    record_failure(watched.run,
                   Error(Errc::limit_exceeded, kernel.source.report(kernel.signature.offset, message)));
}

void LoopWatch::record_failure(const Run& run, const Error& error) {
    const std::shared_ptr<Verdict> verdict = failures_.record(error);
    for (const ArrayData& output : run.outputs) output.texture->verdicts.push_back(verdict);
}

}  // namespace fragpu::detail
