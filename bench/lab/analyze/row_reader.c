#include "bench/lab/analyze/row_reader.h"

#include <csv.h>
#include <inttypes.h>
#include <math.h>

#include "bench/core/base/csv_writer.h"
#include "bench/core/base/decoder.h"
#include "bench/core/base/pattern.h"
#include "bench/lab/analyze/benchmark_report.h"
#include "bench/lab/analyze/json_rows.h"

enum { PIECE_BYTES = 1 << 16, LONGEST_ROW = 1 << 20, NO_FIELD = -1 };

typedef struct {
    const char *name;
    TakeRow *take;
    void *context;
    GError *error;
    Decoder decoder;
    char separator;
    bool has_header, has_text, in_last_line;
    uint64_t row_number; /* as a spreadsheet counts, but without the empty ones */
    int32_t *field_of;   /* for each of row_columns, its index in the header or NO_FIELD */
    guint header_fields;
    GPtrArray *parameter_of; /* for each field of the header, its parameter's name or NULL */
    GString *bytes;          /* the fields of the row so far, each ending in a zero */
    GArray *starts;          /* where each begins */
    GString *json;           /* the text so far if the file is JSON, and otherwise empty */
} RowParser;

G_GNUC_PRINTF(2, 3) static bool refuse(RowParser *parser, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return failure(&parser->error, EXIT_USAGE, "%s, row %" PRIu64 ": %s", parser->name,
                   parser->row_number, cause);
}

static char *field_at(const RowParser *parser, guint index) {
    return parser->bytes->str + g_array_index(parser->starts, gsize, index);
}

static void read_parameter_names(RowParser *parser) {
    const size_t prefix = strlen(PARAMETER_PREFIX);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_ptr_array_set_size(parser->parameter_of, 0);
    for (guint i = 0; i < parser->starts->len && parser->error == NULL; i++) {
        char *column = field_at(parser, i);
        const bool is_parameter =
            g_ascii_strncasecmp(column, PARAMETER_PREFIX, prefix) == 0 && column[prefix] != '\0';
        g_ptr_array_add(parser->parameter_of, is_parameter ? g_strdup(column + prefix) : NULL);
        if (is_parameter && !g_hash_table_add(seen, column + prefix)) {
            refuse(parser, "there are two columns '%.60s'", column);
        }
    }
}

static void read_header(RowParser *parser) {
    read_parameter_names(parser);
    parser->has_header = true;
    parser->header_fields = parser->starts->len;
    for (guint c = 0; c < row_columns()->len; c++) {
        parser->field_of[c] = NO_FIELD;
        for (guint i = 0; i < parser->starts->len && parser->error == NULL; i++) {
            if (g_ascii_strcasecmp(field_at(parser, i), row_column(c)->name) != 0) {
                continue;
            }
            if (parser->field_of[c] != NO_FIELD) {
                refuse(parser, "there are two columns '%s'", row_column(c)->name);
            }
            parser->field_of[c] = (int32_t)i;
        }
    }
}

/* "12.345" may be a fraction, or twelve thousand with a thousands separator. It is safe to read
 * only if the file's field separator shows which mark is the decimal one: a point goes with commas,
 * and a comma with semicolons. */
static bool is_ambiguous(const RowParser *parser, const char *text) {
    const size_t whole = strspn(text, G_CSET_DIGITS);
    const bool in_doubt = (text[whole] == '.' && parser->separator != ',') ||
                          (text[whole] == ',' && parser->separator != ';');
    return in_doubt && whole <= 3 && strlen(text) == whole + 4 &&
           strspn(text + whole + 1, G_CSET_DIGITS) == 3;
}

static bool read_number(RowParser *parser, const Column *column, char *text, double *value) {
    const bool ambiguous = is_ambiguous(parser, text);
    char *comma = parser->separator != ',' ? strchr(text, ',') : NULL;
    if (comma != NULL) {
        *comma = '.';
    }
    char *end = NULL;
    *value = g_ascii_strtod(text, &end);
    if (!ambiguous && *end == '\0' && *value >= 0 && *value < 1e18 &&
        (column->decimals > 0 || *value == floor(*value))) {
        return true;
    }
    if (comma != NULL) {
        *comma = ',';
    }
    return refuse(parser,
                  "'%s' must be a %s from 0 to 10^18, with no thousands separators, not '%.40s'",
                  column->name, column->decimals == 0 ? "whole number" : "number", text);
}

static bool check_encoding(RowParser *parser, const char *column, const char *text) {
    return parser->decoder.is_certain || g_str_is_ascii(text) ||
           refuse(parser, "'%s' is not UTF-8; save the file as CSV UTF-8", column);
}

/* A spreadsheet may have given a number a decimal comma. */
static void restore_decimal_point(const RowParser *parser, char *value) {
    char *comma = strchr(value, ',');
    if (parser->separator == ',' || comma == NULL) {
        return;
    }
    *comma = '.';
    if (isnan(setting_number(value))) {
        *comma = ',';
    }
}

static bool read_settings(RowParser *parser, Settings *settings) {
    for (guint i = 0; i < MIN(parser->parameter_of->len, parser->starts->len); i++) {
        const char *name = parser->parameter_of->pdata[i];
        char *value = field_at(parser, i);
        if (name == NULL || *value == '\0') {
            continue;
        }
        if (settings->count == MOST_SETTINGS) {
            return refuse(parser, "it has more than %d parameters", MOST_SETTINGS);
        }
        if (!check_encoding(parser, name, value)) {
            return false;
        }
        restore_decimal_point(parser, value);
        settings->items[settings->count++] = (Setting){name, csv_unguarded(value)};
    }
    return true;
}

/* `format` is the first column, so a newer file is named as such before anything else fails. */
static bool read_cell(RowParser *parser, guint index, Row *row) {
    const Column *column = row_column(index);
    const int32_t field = parser->field_of[index];
    if (field == NO_FIELD && column->required) {
        return failure(&parser->error, EXIT_USAGE, "%s has no column '%s'", parser->name,
                       column->name);
    }
    char *text = field != NO_FIELD && (guint)field < parser->starts->len
                     ? field_at(parser, (guint)field)
                     : "";
    if (*text == '\0') {
        const bool may_be_empty = !column->required || column->decimals > 0;
        return may_be_empty || refuse(parser, "'%s' is empty", column->name);
    }
    if (column->decimals == TEXT_COLUMN) {
        *(const char **)row_cell(row, column) = csv_unguarded(text);
        return check_encoding(parser, column->name, text);
    }
    if (!read_number(parser, column, text, row_cell(row, column))) {
        return false;
    }
    return (row->format >= 1 && row->format <= (double)RESULTS_FORMAT) ||
           refuse(parser, "the file has format %.0f, and this gridlab reads formats 1 to %d",
                  row->format, RESULTS_FORMAT);
}

/* Checks that the word is one of `allowed`, unless the list `is_open`. A spreadsheet may have
 * capitalized the word, so it is first put in lower case. That is done in place, since it lies in
 * the parser's own buffer. */
static bool check_word(RowParser *parser, const char *column, const char *word,
                       const char *const *allowed, bool is_open) {
    for (char *letter = (char *)word; *letter != '\0'; letter++) {
        *letter = g_ascii_tolower(*letter);
    }
    if (is_open || g_strv_contains(allowed, word)) {
        return true;
    }
    g_autofree char *choices = g_strjoinv(", ", (char **)allowed);
    return refuse(parser, "'%s' must be one of %s, not '%.40s'", column, choices, word);
}

/* From format 2 on, a phase may be any problem's stage. Other programs may add roles. */
static bool check_words(RowParser *parser, const Row *row) {
    static const char *const ways[] = {"", STOPPING_FIXED, STOPPING_DECIDE, STOPPING_UNPAIRED,
                                       NULL};
    const bool is_first_format = row->format == 1;
    if (!check_word(parser, "status", row->status, status_names, false) ||
        !check_word(parser, "timer", row->timer, timer_names, false) ||
        !check_word(parser, "phase", row->phase, phase_names, !is_first_format) ||
        !check_word(parser, "role", row->role, role_names, true) ||
        !check_word(parser, "stopping", row->stopping, ways, is_first_format)) {
        return false;
    }
    if (!is_first_format && *row->stopping == '\0') {
        return refuse(parser, "format 2 needs 'stopping', which says how its rounds may be judged");
    }
    return true;
}

static void read_row(RowParser *parser) {
    if (parser->starts->len < parser->header_fields && parser->in_last_line) {
        say("%s ends in a row that was cut short; it is left out", parser->name);
        return;
    }
    for (guint i = parser->header_fields; i < parser->starts->len; i++) {
        if (*field_at(parser, i) != '\0') {
            refuse(parser, "it has %u fields, and the header has %u", parser->starts->len,
                   parser->header_fields);
            return;
        }
    }
    Row row = row_empty();
    for (guint c = 0; c < row_columns()->len; c++) {
        if (!read_cell(parser, c, &row)) {
            return;
        }
    }
    if (!check_words(parser, &row) || !read_settings(parser, &row.settings)) {
        return;
    }
    if (strcmp(row.status, "ok") == 0 && !(row.sample.figures[FIGURE_WALL_NS] >= 1e-3)) {
        refuse(parser, "its status is ok, so 'wall_ns' must be a time above 0");
    } else {
        parser->take(parser->context, &row);
    }
}

static void on_field(void *text, size_t length, void *context) {
    RowParser *parser = context;
    g_array_append_val(parser->starts, parser->bytes->len);
    g_string_append_len(parser->bytes, length > 0 ? text : "", (gssize)length);
    g_string_append_c(parser->bytes, '\0');
}

static bool has_field(const RowParser *parser, const char *text) {
    for (guint i = 0; i < parser->starts->len; i++) {
        if (g_ascii_strcasecmp(field_at(parser, i), text) == 0) {
            return true;
        }
    }
    return false;
}

/* A header may come again where files were joined, and with its columns in another order. */
static bool is_header(const RowParser *parser) {
    if (!parser->has_header) {
        return has_field(parser, "format");
    }
    const guint format = (guint)parser->field_of[0];
    const bool is_row = format < parser->starts->len && g_ascii_isdigit(*field_at(parser, format));
    return !is_row && has_field(parser, "format") && has_field(parser, "status");
}

/* A comment starts with #. A row can start so too, if its first column is a text, and is then known
 * by having all its fields. */
static bool is_comment(const RowParser *parser) {
    const bool may_be_row = parser->field_of[0] > 0 && parser->starts->len == parser->header_fields;
    return *field_at(parser, 0) == '#' && !may_be_row;
}

/* Any lines above the first header are taken for a title, and are skipped. */
static void on_row_end(int ending G_GNUC_UNUSED, void *context) {
    RowParser *parser = context;
    const bool empty = parser->bytes->len == parser->starts->len;
    parser->row_number++;
    parser->has_text |= !empty;
    if (parser->error == NULL && !empty) {
        if (is_header(parser)) {
            read_header(parser);
        } else if (parser->has_header && !is_comment(parser)) {
            read_row(parser);
        }
    }
    g_string_truncate(parser->bytes, 0);
    g_array_set_size(parser->starts, 0);
}

static int is_padding(unsigned char byte) {
    return byte == ' ';
}

/* Returns the first line that has a field "format", or the start of the text if none has. */
static const char *find_header(const char *text) {
    const GRegex *pattern =
        pattern_compiled("(*ANYCRLF)(?im)^(.*[,;\\t])?[ \"]*format[ \"]*([,;\\t]|$)");
    g_autoptr(GMatchInfo) match = NULL;
    gint start = 0;
    if (g_regex_match(pattern, text, 0, &match)) {
        g_match_info_fetch_pos(match, 0, &start, NULL);
    }
    return text + start;
}

static size_t count_letter(const char *text, size_t length, char letter) {
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] == letter) {
            count++;
        }
    }
    return count;
}

/* Skips Excel's "sep=" line and any title, which need not be valid CSV. Finds the separator from
 * the header. */
static const char *find_start(RowParser *parser, const char *text) {
    if (g_str_has_prefix(text, "PK\003\004")) {
        failure(&parser->error, EXIT_USAGE, "%s is a workbook; save it as CSV UTF-8", parser->name);
    }
    const char *header = find_header(text);
    size_t most = 0;
    for (const char *candidate = ",;\t"; *candidate != '\0'; candidate++) {
        const size_t count = count_letter(header, strcspn(header, "\r\n"), *candidate);
        if (count > most) {
            most = count;
            parser->separator = *candidate;
        }
    }
    parser->row_number += count_letter(text, (size_t)(header - text), '\n');
    return header;
}

static void parse_piece(RowParser *parser, struct csv_parser *csv, const GString *text,
                        bool is_first) {
    if (is_first ? json_rows_recognize(text->str) : parser->json->len > 0) {
        g_string_append_len(parser->json, text->str, (gssize)text->len);
        return;
    }
    const char *start = is_first ? find_start(parser, text->str) : text->str;
    const size_t length = text->len - (size_t)(start - text->str);
    csv_set_delim(csv, (unsigned char)parser->separator);
    const bool parsed = csv_parse(csv, start, length, on_field, on_row_end, parser) == length;
    if (parser->error == NULL &&
        (!parsed || parser->bytes->len + csv_get_buffer_size(csv) > LONGEST_ROW)) {
        parser->row_number++;
        refuse(parser, parsed ? "it is far too long; is a quotation mark missing?"
                              : "a quotation mark is out of place");
    }
}

static void parse(RowParser *parser, struct csv_parser *csv, FILE *file) {
    char piece[PIECE_BYTES];
    size_t count = fread(piece, 1, sizeof piece, file);
    decoder_open(&parser->decoder, piece, count, &parser->error);
    for (bool is_first = true; count > 0 && parser->error == NULL; is_first = false) {
        /* A letter that the file's end cuts short belongs to a row that is left out. */
        g_autoptr(GString) text = decoder_read(&parser->decoder, piece, count, false);
        g_string_replace(text, "\uFEFF", "", 0); /* joined files may each have a byte-order mark */
        parse_piece(parser, csv, text, is_first);
        count = parser->json->len <= LARGEST_JSON ? fread(piece, 1, sizeof piece, file) : 0;
    }
    if (parser->error == NULL && ferror(file)) {
        failure_of_file(&parser->error, "read", parser->name);
    }
    parser->in_last_line = true;
    if (parser->error == NULL && csv_fini(csv, on_field, on_row_end, parser) != 0) {
        parser->row_number++;
        refuse(parser,
               "a quotation mark is never closed; if the run was cut off, --resume mends this");
    }
}

bool rows_read(FILE *file, const char *name, TakeRow *take, void *context, GError **error) {
    g_autoptr(GString) bytes = g_string_new(NULL);
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(gsize));
    g_autoptr(GPtrArray) parameter_of = g_ptr_array_new_with_free_func(g_free);
    g_autofree int32_t *field_of = g_new0(int32_t, row_columns()->len);
    g_autoptr(GString) json = g_string_new(NULL);
    RowParser parser = {.name = name,
                        .json = json,
                        .field_of = field_of,
                        .parameter_of = parameter_of,
                        .take = take,
                        .context = context,
                        .separator = ',',
                        .bytes = bytes,
                        .starts = starts};
    struct csv_parser csv;
    csv_init(&csv, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_space_func(&csv, is_padding);
    parse(&parser, &csv, file);
    decoder_clear(&parser.decoder);
    csv_free(&csv);
    if (parser.error == NULL && json->len > 0) {
        return json_rows_read(json, name, take, context, error);
    }
    if (parser.error == NULL && !parser.has_header) {
        failure(&parser.error, EXIT_USAGE,
                parser.has_text ? "%s has no column 'format'; is this a results file?"
                                : "%s is empty",
                name);
    }
    if (parser.error != NULL) {
        g_propagate_error(error, parser.error);
    }
    return parser.error == NULL;
}

bool rows_read_file(const char *path, TakeRow *take, void *context, GError **error) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return failure_of_file(error, "open", path);
    }
    const bool read = rows_read(file, path, take, context, error);
    fclose(file);
    return read;
}
