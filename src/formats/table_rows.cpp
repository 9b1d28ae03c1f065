#include "formats/table_rows.hpp"

#include <csv.h>

#include <algorithm>
#include <new>

#include "formats/table_number.hpp"
#include "formats/text.hpp"
#include "support/characters.hpp"
#include "support/fail.hpp"

namespace fragpu::formats {
namespace {

/// NumPy's comments start with #, and MATLAB's with %.
bool is_comment_line(std::string_view line) {
    return line.starts_with('%') || (line.starts_with('#') && !starts_with_formula_error(line));
}

/// Drops a comment that follows the row's last number, as in `1 2 3  # note`. `Gate 5 #12` has none.
std::string_view without_last_comment(std::string_view line) {
    const std::size_t start = line.find(" #");
    if (start == std::string_view::npos || line.find('"') < start) return line;
    const std::string_view before = trimmed(line.substr(0, start));
    const bool is_numbering = start + 2 < line.size() && is_digit(line[start + 2]);
    const bool is_comment = !before.empty() && is_digit(before.back()) && !is_numbering &&
                            is_comment_line(line.substr(start + 1));
    return is_comment ? line.substr(0, start) : line;
}

}  // namespace

RowReader::RowReader(std::string_view text, char separator)
    : rest_(text), separator_(separator), parser_(std::make_unique<csv_parser>()) {
    csv_init(parser_.get(), 0);
    csv_set_delim(parser_.get(), static_cast<unsigned char>(separator));
    // The parser's buffer grows by this much at a time.
    csv_set_blk_size(parser_.get(), std::min<std::size_t>(text.size() + 1, 1 << 20));
}

RowReader::~RowReader() { csv_free(parser_.get()); }

bool RowReader::next() {
    comment_ = {};
    while (!rest_.empty()) {
        const std::string_view first_line = take_line();
        const std::string_view content = trimmed(first_line, " \t\f\x1a");
        if (content.empty()) continue;
        if (is_comment_line(content)) {
            comment_ = content.substr(1);
            continue;
        }
        line_ = lines_taken_;
        const std::string_view after_first_line = rest_;
        if (!split(first_line, '"')) {
            rest_ = after_first_line;
            lines_taken_ = line_;
            split(first_line, '\0');
        }
        // A lone "" is how pandas writes a missing value in a table of one column.
        if (width() > 0 || cell_count() == 1) return true;
    }
    return false;
}

std::size_t RowReader::width() const {
    std::size_t width = cell_count();
    while (width > 0 && cell(width - 1).empty()) --width;
    return width;
}

std::string_view RowReader::cell(std::size_t column) const {
    const std::size_t start = column == 0 ? 0 : ends_[column - 1];
    return std::string_view(cells_).substr(start, ends_[column] - start);
}

std::string_view RowReader::take_line() {
    const auto end = std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; });
    const std::string_view line = rest_.substr(0, static_cast<std::size_t>(end - rest_.begin()));
    rest_.remove_prefix(line.size());
    if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
    ++lines_taken_;
    return line;
}

/// Takes further lines while a quote is open. Returns whether the quotes follow the rules.
bool RowReader::split(std::string_view first_line, char quote) {
    csv_set_opts(parser_.get(), 0);
    csv_fini(parser_.get(), nullptr, nullptr, nullptr);  // Forgets a row that broke the rules.
    csv_set_opts(parser_.get(), CSV_STRICT | CSV_EMPTY_IS_NULL);
    csv_set_quote(parser_.get(), static_cast<unsigned char>(quote));
    cells_.clear();
    ends_.clear();
    row_ended_ = false;
    row_text_ = without_last_comment(first_line);
    if (!feed(row_text_)) return false;
    while (!row_ended_ && !rest_.empty()) {
        const std::string_view line = take_line();
        row_text_ = {first_line.data(), line.data() + line.size()};
        if (!feed(line)) return false;
    }
    return row_ended_;
}

bool RowReader::feed(std::string_view line) {
    fed_.assign(line) += '\n';
    if (separator_ == ' ') std::ranges::replace(fed_, '\t', ' ');
    const auto on_cell = [](void* text, std::size_t size, void* self) {
        auto& reader = *static_cast<RowReader*>(self);
        reader.held_.attempt([&] { reader.add_cell(static_cast<const char*>(text), size); });
    };
    const auto on_row_end = [](int, void* self) { static_cast<RowReader*>(self)->row_ended_ = true; };
    const bool parsed =
        csv_parse(parser_.get(), fed_.data(), fed_.size(), on_cell, on_row_end, this) == fed_.size();
    held_.rethrow();
    if (!parsed && csv_error(parser_.get()) != CSV_EPARSE) throw std::bad_alloc();
    return parsed;
}

/// `text` is null for an empty cell without quotes.
void RowReader::add_cell(const char* text, std::size_t size) {
    if (text == nullptr && separator_ == ' ') return;
    if (ends_.size() == max_table_columns) {
        fail(Errc::limit_exceeded, "row ", line_, " has more than ", max_table_columns,
             " cells; save so wide a table as .npy");
    }
    cells_ += trimmed({text, size});
    ends_.push_back(cells_.size());
}

std::vector<std::string> cells_of(std::string_view row, char separator) {
    RowReader reader(row, separator);
    std::vector<std::string> cells(reader.next() ? reader.cell_count() : 0);
    for (std::size_t column = 0; column < cells.size(); ++column) cells[column] = reader.cell(column);
    return cells;
}

}  // namespace fragpu::formats
