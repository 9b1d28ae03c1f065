#include "core/failures.hpp"

#include <algorithm>
#include <utility>

namespace fragpu::detail {

std::shared_ptr<Verdict> Failures::check_later(ArrayData evidence, Judge judge) {
    make_room();
    evidence.texture->verdicts.clear();  // The results have those too.
    return check_later([this, download = std::make_shared<Download>(device_, std::move(evidence)),
                        judge = std::move(judge)] {
        Evidence words{};
        download->get(device_, std::as_writable_bytes(std::span(words)));
        return judge(words);
    });
}

std::shared_ptr<Verdict> Failures::check_later(std::function<std::optional<Error>()> look) {
    make_room();
    auto verdict = std::make_shared<Verdict>(Verdict{.is_open = true});
    open_.push_back({verdict, std::move(look)});
    return verdict;
}

std::shared_ptr<Verdict> Failures::record(const Error& failure) {
    auto verdict = std::make_shared<Verdict>(Verdict{.failure = failure});
    remember(verdict);
    return verdict;
}

void Failures::refuse_if_failed(const Verdicts& verdicts) {
    const Error* first = nullptr;
    for (const auto& verdict : verdicts) {
        if (!verdict->failure) continue;
        verdict->was_thrown = true;
        if (first == nullptr) first = &*verdict->failure;
    }
    if (first != nullptr) throw Error(*first);
}

void Failures::refuse_unless_sound(const Verdicts& verdicts) {
    for (const auto& verdict : verdicts) {
        while (verdict->is_open) close_oldest_check();
    }
    refuse_if_failed(verdicts);
}

void Failures::report() {
    while (!open_.empty()) close_oldest_check();
    forget_thrown();
    refuse_if_failed(std::exchange(unreported_, {}));
}

void Failures::make_room() {
    if (open_.size() < max_open_checks) return;
    while (open_.size() > max_open_checks / 2) close_oldest_check();
}

void Failures::close_oldest_check() {
    const Check& check = open_.front();
    check.verdict->failure = check.look();
    check.verdict->is_open = false;
    if (check.verdict->failure) remember(check.verdict);
    open_.pop_front();
}

void Failures::forget_thrown() {
    std::erase_if(unreported_, [](const auto& verdict) { return verdict->was_thrown; });
}

void Failures::remember(std::shared_ptr<Verdict> failed) {
    forget_thrown();
    if (unreported_.size() < max_open_checks) unreported_.push_back(std::move(failed));
}

}  // namespace fragpu::detail
