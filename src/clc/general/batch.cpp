#include "clc/general/batch.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "compiler/fault.hpp"
#include "support/fail.hpp"
#include "support/text.hpp"

namespace fragpu::clc::general {
namespace {

/// More would not keep a device busier.
constexpr std::size_t most_items = 1U << 16U;

}  // namespace

Batch::Batch(detail::Device& device, const Code& code, const Work& work, Shaders& shaders, Passes& passes,
             Pages& pages, Logs& logs)
    : device_(device),
      code_(code),
      work_(work),
      shaders_(shaders),
      whole_(shaders.whole().windows),
      passes_(passes),
      pages_(pages),
      logs_(logs),
      group_size_(work.local[0] * work.local[1] * work.local[2]),
      most_in_round_(
          std::clamp<std::size_t>(Passes::most_jobs / whole_.count(whole_.page_entries), 1, most_items)) {}

std::size_t Batch::most_groups() const { return std::max<std::size_t>(most_in_round_ / group_size_, 1); }

void Batch::run(std::uint64_t first_group, std::size_t groups) {
    const std::size_t items = groups * group_size_;
    first_group_ = first_group;
    const Sizes first = group_of(first_group);
    for (std::size_t axis = 0; axis < first.size(); ++axis)
        passes_.set(Setting::first_group, first[axis], axis);
    now_.items.clear();
    for (std::uint32_t group = 0; group < groups; ++group)
        now_.items.insert(now_.items.end(), group_size_, {group});
    now_.states.resize(items * whole_.state_words);
    groups_.assign(groups, {});
    queue_ = {};
    for (std::uint32_t item = 0; item < items; ++item) queue_.add(item);
    quiet_rounds_ = 0;

    for (bool is_first = true; !queue_.is_empty(); is_first = false) {
        refuse_if_cancelled(code_, work_);
        queue_.take(now_.round, most_in_round_);
        if (!queue_.is_empty()) quiet_rounds_ = 0;
        refuse_if_stuck();
        if (!is_first) stop_if_asked();
        // Groups that have just started may as well have started before the last ones ended.
        const std::size_t published = !is_first || pages_.is_backlogged() ? pages_.publish() : 0;
        compiled_ = is_first ? &shaders_.whole() : &shader_for_round();
        while (!run_passes(is_first, published)) continue;
        read_windows();
        quiet_rounds_ = logs_.commit() ? 0 : quiet_rounds_ + 1;
        move_on();
    }
    logs_.flush_prints();
}

const Compiled& Batch::shader_for_round() {
    const std::uint32_t place = now_.items[now_.round[0]].place;
    const auto is_there = [&](std::uint32_t item) { return now_.items[item].place == place; };
    if (!std::ranges::all_of(now_.round, is_there)) return shaders_.whole();
    return shaders_.for_round(device_, place, now_.round.size());
}

/// For window 0 of the item at that place in the round.
Job Batch::job_of(std::size_t at) const {
    const std::uint32_t item = now_.round[at];
    return {item, now_.items[item].place, now_.items[item].answer,
            static_cast<std::uint32_t>(at * compiled_->windows.taken.size() / 4)};
}

/// Returns false if they must be run again.
bool Batch::run_passes(bool is_first, std::size_t published) {
    // Each page costs a run of the pass, which is worth it only where a round's own cost is the greater. That
    // grows with the bytes that it has published.
    const std::size_t pages_worth_a_round = 256 + published / 1024;
    const Windows& windows = compiled_->windows;
    const std::size_t count = now_.round.size();
    const std::size_t pages = std::max<std::size_t>(pages_worth_a_round / count, 1);
    const std::size_t log_room =
        std::min(pages * windows.page_entries, compiler::clc::general::most_log_room);
    passes_.set(Setting::log_room, log_room);

    jobs_.resize(is_first ? 0 : count);
    sent_.resize(jobs_.size() * windows.taken.size());
    std::uint32_t* next = sent_.data();
    for (std::size_t at = 0; at < jobs_.size(); ++at) {
        jobs_[at] = job_of(at);
        const std::uint32_t* const state = now_.states.data() + now_.round[at] * whole_.state_words;
        for (const std::size_t word : windows.taken) *next++ = state[word];
    }
    passes_.send(sent_, count * std::max<std::size_t>(windows.count(log_room) - 1, 1));
    if (!(is_first ? passes_.start(*compiled_, count, first_windows_)
                   : passes_.run(*compiled_, jobs_, first_windows_)))
        return false;

    other_jobs_.clear();
    for (std::size_t at = 0; at < count; ++at) {
        const Status status = first_windows_.status(at);
        if (status.stop() == Stop::fault) {
            if (!code_.entry.formats.empty() && !read_last_prints()) return false;
            fail_at_site(now_.round[at], first_windows_.word(at, 1), first_windows_.word(at, 2));
        }
        if (!windows.parts.empty() || status.entries() > windows.page_entries)
            list_other_windows(job_of(at), status);
    }
    return other_jobs_.empty() || passes_.run(*compiled_, other_jobs_, other_windows_);
}

void Batch::list_window(const Job& first, std::size_t window) {
    other_jobs_.emplace_back(first).place_and_window |=
        static_cast<std::uint32_t>(window << Status::place_bits);
}

void Batch::list_other_windows(const Job& first, Status status) {
    const Windows& windows = compiled_->windows;
    for (std::size_t part = 0; status.stop() != Stop::end && part < windows.parts.size(); ++part) {
        if (windows.parts[part].matters_at(status.place())) list_window(first, 1 + part);
    }
    for (std::size_t page = 0; page < windows.older_pages(status.entries()); ++page)
        list_window(first, windows.first_page() + page);
}

/// Those of a round with a fault, which has taken the place of an item's newest entries. So they come as one
/// more page. Returns false if the round must be run again.
bool Batch::read_last_prints() {
    const Windows& windows = compiled_->windows;
    std::vector<std::size_t> counts;  // Of each job's entries.
    other_jobs_.clear();
    for (std::size_t at = 0; at < now_.round.size(); ++at) {
        const std::size_t entries = first_windows_.status(at).entries();
        for (std::size_t first = 0; first < entries; first += windows.page_entries) {
            list_window(job_of(at), windows.first_page() + first / windows.page_entries);
            counts.push_back(std::min(entries - first, windows.page_entries));
        }
    }
    if (other_jobs_.empty()) return true;
    passes_.send(sent_, other_jobs_.size());
    if (!passes_.run(*compiled_, other_jobs_, other_windows_)) return false;
    for (std::size_t job = 0; job < counts.size(); ++job)
        logs_.read(other_windows_, job, counts[job], other_jobs_[job].item, std::nullopt);
    return true;
}

void Batch::read_windows() {
    const Windows& windows = compiled_->windows;
    std::size_t other = 0;
    for (std::size_t at = 0; at < now_.round.size(); ++at) {
        const std::uint32_t item = now_.round[at];
        const std::size_t group = now_.items[item].group;
        const Status status = first_windows_.status(at);
        std::uint32_t* const state = now_.states.data() + item * whole_.state_words;
        std::size_t entries = status.entries();
        for (; other < other_jobs_.size() && other_jobs_[other].item == item; ++other) {
            const std::size_t window = other_jobs_[other].place_and_window >> Status::place_bits;
            if (window >= windows.first_page()) {
                logs_.read(other_windows_, other, windows.page_entries, item, group);
                entries -= windows.page_entries;
                continue;
            }
            const Windows::Part& part = windows.parts[window - 1];
            for (std::size_t word = 0; word < part.count; ++word)
                state[windows.given[part.first + word]] = other_windows_.word(other, Windows::header + word);
        }
        logs_.read(first_windows_, at, entries, item, group);
        if (status.stop() == Stop::atomic || status.stop() == Stop::read) logs_.ask();
        for (std::size_t word = 0; word < windows.words_in_first; ++word)
            state[windows.given[word]] =
                first_windows_.word(at, Windows::header + 2 * windows.page_entries + word);
    }
}

void Batch::move_on() {
    auto answer = logs_.answers().begin();
    for (std::size_t at = 0; at < now_.round.size(); ++at) {
        const std::uint32_t number = now_.round[at];
        const Status status = first_windows_.status(at);
        Item& item = now_.items[number];
        const bool had_lost_here = item.lost_at == status.place();
        item = {item.group, status.place()};
        if (status.stop() == Stop::barrier || status.stop() == Stop::end) {
            meet(number, status.stop());
            continue;
        }
        if (status.stop() != Stop::pause) {
            item.answer = answer->value;
            if (status.stop() == Stop::atomic && !answer->has_changed) item.lost_at = item.place;
            ++answer;
        }
        item.lost_at != 0 ? queue_.add_loser(number, had_lost_here) : queue_.add(number);
    }
}

/// All the items of a group must come to the same barrier in the same turn of each loop, or all to the end.
void Batch::meet(std::uint32_t item, Stop stop) {
    const auto size = static_cast<std::uint32_t>(group_size_);
    const std::uint32_t number = now_.items[item].group;
    Group& group = groups_[number];
    if (stop == Stop::end) group.has_ended = true;
    if (stop == Stop::barrier && group.waiting++ == 0) group.first_waiting = item;
    if (group.waiting == 0) return;

    const std::uint32_t place = now_.items[group.first_waiting].place;
    if (group.has_ended || now_.items[item].place != place) {
        fail_item(group.first_waiting, shaders_.at_place(place).offset,
                  group.has_ended
                      ? "waits at a barrier that only some items of its group reach"
                      : "waits at a barrier, while another item of its group waits at a different barrier");
    }
    if (group.waiting < size) return;
    group.waiting = 0;
    for (const Windows::Part& turns : whole_.turns) {
        if (turns.matters_at(place)) compare_turns(group.first_waiting, turns.first);
    }
    for (std::uint32_t each = number * size; each < (number + 1) * size; ++each) queue_.add(each);
}

/// For a word of the states of an item's group. The count starts afresh, so that a loop that is stuck shows.
void Batch::compare_turns(std::uint32_t item, std::size_t word) {
    const std::uint32_t turns = now_.states[item * whole_.state_words + word];
    const std::size_t first = now_.items[item].group * group_size_;
    for (std::size_t each = first; each < first + group_size_; ++each) {
        if (std::exchange(now_.states[each * whole_.state_words + word], 0) == turns) continue;
        fail_item(
            item, shaders_.at_place(now_.items[item].place).offset,
            "waits at a barrier that another item of its group reaches in a different iteration of a loop");
    }
}

/// If memory stands still and the items come back to where they were, they go round for ever. Comparing with
/// the moment of the last power of two finds a cycle of any length.
void Batch::refuse_if_stuck() {
    constexpr std::size_t first_look = 8;
    if (quiet_rounds_ < first_look) return;
    if (std::has_single_bit(quiet_rounds_)) {
        earlier_ = now_;
    } else if (now_.round == earlier_.round && now_.states == earlier_.states &&
               now_.items == earlier_.items) {
        const std::uint32_t item = now_.round[0];
        fail_item(item, shaders_.at_place(now_.items[item].place).offset,
                  "is in a loop that can never end, since no running item changes anything");
    }
}

void Batch::stop_if_asked() const {
    if (work_.should_stop == nullptr || !(*work_.should_stop)()) return;
    const std::uint32_t item = now_.round[0];
    const std::size_t offset = shaders_.at_place(now_.items[item].place).offset;
    fail(Errc::limit_exceeded,
         fault_of_item(code_, offset, id_of(item), "was stopped here, as the run took too long").what());
}

Sizes Batch::group_of(std::uint64_t number) const {
    Sizes group{};
    for (std::size_t axis = 0; axis < group.size(); ++axis) {
        const std::size_t groups = work_.global[axis] / work_.local[axis];
        group[axis] = static_cast<std::size_t>(number % groups);
        number /= groups;
    }
    return group;
}

Sizes Batch::id_of(std::uint32_t item) const {
    Sizes id = group_of(first_group_ + item / group_size_);
    std::size_t in_group = item % group_size_;
    for (std::size_t axis = 0; axis < id.size(); ++axis) {
        id[axis] = work_.offset[axis] + id[axis] * work_.local[axis] + in_group % work_.local[axis];
        in_group /= work_.local[axis];
    }
    return id;
}

void Batch::fail_item(std::uint32_t item, std::size_t offset, std::string_view what) const {
    throw fault_of_item(code_, offset, id_of(item), what);
}

void Batch::fail_at_site(std::uint32_t item, std::uint32_t site, std::uint32_t offset) const {
    const compiler::ir::Instruction& failed = *compiled_->sites.at(site - 1);
    if (failed.op == compiler::ir::Op::check)
        fail_item(item, failed.offset, code_.entry.faults[compiler::fault_of(failed).parameter]);

    const auto access = compiler::clc::Access::of(failed);
    const compiler::clc::Object& object = code_.entry.objects[access.object];
    const char* verb = failed.op == compiler::ir::Op::memory_load ? "reads" : "writes";
    if (offset == compiler::clc::general::far_outside)
        fail_item(item, failed.offset, concat(verb, " far outside '", object.name, "'"));
    fail_item(item, failed.offset,
              bad_access(object, work_.objects[access.object].count, verb, static_cast<std::int32_t>(offset),
                         access.bytes));
}

}  // namespace fragpu::clc::general
