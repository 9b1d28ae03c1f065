// A table's text, cut into rows and cells by libcsv.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "formats/c_errors.hpp"

struct csv_parser;

namespace fragpu::formats {

inline constexpr std::size_t max_table_columns = std::size_t{1} << 24;

/// Steps through the rows, past comments and rows with nothing in them. Lines may end in any way.
/// A row whose quotes do not follow CSV's rules keeps them as text, so that it cannot swallow later rows.
class RowReader {
public:
    /// A space for `separator` stands for any run of spaces and tabs. `text` has no zero bytes.
    RowReader(std::string_view text, char separator);
    RowReader(const RowReader&) = delete;
    RowReader& operator=(const RowReader&) = delete;
    ~RowReader();

    /// Moves to the next row, if there is one.
    bool next();

    /// Where the row starts, counting from 1.
    std::size_t line() const { return line_; }
    std::string_view text() const { return row_text_; }
    std::size_t bytes_left() const { return rest_.size(); }

    /// The last comment line since the row before, without its # or %.
    std::string_view comment() const { return comment_; }

    std::size_t cell_count() const { return ends_.size(); }

    /// The number of cells, without the empty ones at the end.
    std::size_t width() const;

    /// Without its quotes and the blanks around it.
    std::string_view cell(std::size_t column) const;

private:
    std::string_view take_line();
    bool split(std::string_view first_line, char quote);
    bool feed(std::string_view line);
    void add_cell(const char* text, std::size_t size);

    std::string_view rest_;
    char separator_;
    std::unique_ptr<csv_parser> parser_;
    HeldException held_;
    std::size_t lines_taken_ = 0;
    std::string fed_;
    bool row_ended_ = false;

    std::size_t line_ = 0;
    std::string_view row_text_;
    std::string_view comment_;
    std::string cells_;              ///< End to end.
    std::vector<std::size_t> ends_;  ///< Where each cell ends in cells_.
};

/// The cells of one row.
std::vector<std::string> cells_of(std::string_view row, char separator);

}  // namespace fragpu::formats
