#include "core/fault_records.hpp"

#include <optional>
#include <span>
#include <utility>

#include "core/device.hpp"
#include "gl/storage_transfer.hpp"
#include "support/rounding.hpp"

namespace fragpu::detail {

FaultRecords::FaultRecords(Device& device)
    : device_(device),
      stride_(divide_up(device.driver().storage().limits.alignment, sizeof(Record))),
      buffer_(device.driver(), count * stride_ * sizeof(Record)),
      records_(count * stride_) {
    gl::clear(device.driver(), buffer_, 0, buffer_.bytes());
}

std::shared_ptr<Verdict> FaultRecords::bind_next(GLuint unit, Describe describe) {
    auto judge = [this, launch = launches_, describe = std::move(describe)]() -> std::optional<Error> {
        const Record& record = record_of(launch);
        if (record[0] == 0) return std::nullopt;
        gl::clear(device_.driver(), buffer_, place_of(launch) * sizeof(Record), sizeof(Record));
        return describe(record);
    };
    std::shared_ptr<Verdict> verdict = device_.failures().check_later(std::move(judge));
    buffer_.bind_range(device_.driver(), unit, place_of(launches_++) * sizeof(Record), sizeof(Record));
    buffer_.note_shader(device_.driver(), true);
    return verdict;
}

const FaultRecords::Record& FaultRecords::record_of(std::uint64_t launch) {
    if (launch >= launches_read_) {
        const std::size_t first = place_of(launch), last = place_of(launches_ - 1);
        const std::span unread =
            first <= last ? std::span(records_).subspan(first, last - first + 1) : std::span(records_);
        gl::download(device_.driver(), buffer_, first <= last ? first * sizeof(Record) : 0,
                     std::as_writable_bytes(unread));
        launches_read_ = launches_;
    }
    return records_[place_of(launch)];
}

}  // namespace fragpu::detail
