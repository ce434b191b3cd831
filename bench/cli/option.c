#include "bench/cli/option.h"

#include "bench/core/base/format.h"
#include "variants/registry.h"
#include "variants/variant.h"

/* Names are compared as the results will show them. */
static bool check_distinct(const Option *option, GStrv texts, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char **text = texts; *text != NULL; text++) {
        if (!g_hash_table_add(seen, format_name(*text))) {
            return failure(error, EXIT_USAGE, "--%s %s is given twice", option->name, *text);
        }
    }
    return true;
}

bool option_take(const Option *option, GStrv texts, GError **error) {
    if (!option->is_list) {
        return option->take(option, texts[g_strv_length(texts) - 1], error);
    }
    *(GStrv *)option->target = texts;
    return !option->is_distinct || check_distinct(option, texts, error);
}

static bool check_choice(const Option *option, const char *text, const char *const *choices,
                         GError **error) {
    if (g_strv_contains(choices, text)) {
        return true;
    }
    g_autofree char *names = g_strjoinv(", ", (char **)choices);
    return failure(error, EXIT_USAGE, "unknown %s '%s'; choose from: %s", option->name, text,
                   names);
}

static bool take_text(const Option *option, const char *text, GError **error) {
    *(const char **)option->target = text;
    return option->choices == NULL || check_choice(option, text, option->choices, error);
}

static bool parse_whole(const Option *option, const char *text, uint64_t *value, GError **error) {
    g_autofree char *name = g_strconcat("--", option->name, NULL);
    gridlab_error cause;
    return range_parse_whole(name, text, option->wholes, value, &cause) ||
           failure_of_library(error, GRIDLAB_BAD_ARGUMENT, &cause);
}

static bool take_uint32(const Option *option, const char *text, GError **error) {
    uint64_t value = 0;
    const bool parsed = parse_whole(option, text, &value, error);
    *(uint32_t *)option->target = (uint32_t)value;
    return parsed;
}

static bool take_uint64(const Option *option, const char *text, GError **error) {
    return parse_whole(option, text, option->target, error);
}

static bool take_number(const Option *option, const char *text, GError **error) {
    g_autofree char *name = g_strconcat("--", option->name, NULL);
    gridlab_error cause;
    return range_parse_number(name, text, option->numbers, option->target, &cause) ||
           failure_of_library(error, GRIDLAB_BAD_ARGUMENT, &cause);
}

static bool take_format(const Option *option, const char *text, GError **error) {
    *(OutputFormat *)option->target = (OutputFormat)term_find(output_format_names, text);
    return check_choice(option, text, output_format_names, error);
}

static bool take_rules(const Option *option, const char *text, GError **error) {
    *(Rules *)option->target = (Rules)term_find(rules_names, text);
    return check_choice(option, text, rules_names, error);
}

static bool take_language(const Option *option, const char *text, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (size_t i = 0; language_at(i) != NULL; i++) {
        g_strv_builder_add(builder, language_at(i)->option);
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    *(const Language **)option->target = language_named(text);
    return check_choice(option, text, (const char *const *)names, error);
}

Option option_custom(const char *name, const char *placeholder, void *target, TakeValue *take,
                     const char *help) {
    return (Option){
        .name = name, .placeholder = placeholder, .help = help, .target = target, .take = take};
}

Option option_flag(const char *name, bool *target, const char *help) {
    return option_custom(name, NULL, target, NULL, help);
}

Option option_text(const char *name, const char *placeholder, const char **target,
                   const char *help) {
    return option_custom(name, placeholder, target, take_text, help);
}

Option option_list(const char *name, const char *placeholder, GStrv *target, const char *help) {
    Option option = option_custom(name, placeholder, target, NULL, help);
    option.is_list = true;
    return option;
}

Option option_distinct_list(const char *name, const char *placeholder, GStrv *target,
                            const char *help) {
    Option option = option_list(name, placeholder, target, help);
    option.is_distinct = true;
    return option;
}

Option option_choice(const char *name, const char *placeholder, const char **target,
                     const char *const *choices, const char *help) {
    Option option = option_text(name, placeholder, target, help);
    option.choices = choices;
    return option;
}

Option option_uint32(const char *name, const char *placeholder, uint32_t *target, WholeRange range,
                     const char *help) {
    Option option = option_custom(name, placeholder, target, take_uint32, help);
    option.wholes = range;
    return option;
}

Option option_uint64(const char *name, const char *placeholder, uint64_t *target, WholeRange range,
                     const char *help) {
    Option option = option_custom(name, placeholder, target, take_uint64, help);
    option.wholes = range;
    return option;
}

Option option_number(const char *name, const char *placeholder, double *target, NumberRange range,
                     const char *help) {
    Option option = option_custom(name, placeholder, target, take_number, help);
    option.numbers = range;
    return option;
}

Option option_with_letter(char letter, Option option) {
    option.letter = letter;
    return option;
}

Option option_output(const char *placeholder, const char **target, const char *help) {
    return option_with_letter('o', option_text("output", placeholder, target, help));
}

Option option_any_output(void) {
    static bool given;
    return option_flag("any-output", &given, "Do not check the outputs, which may differ");
}

Option option_format(OutputFormat *target) {
    return option_custom("format", "F", target, take_format,
                         "table (the default), markdown or csv");
}

Option option_no_sandbox(void) {
    static bool given;
    return option_flag("no-sandbox", &given, "Run your code here, with all of your rights");
}

Option option_rules(Rules *target) {
    return option_custom("rules", "R", target, take_rules,
                         "Judge your code by the rules of boj (the default) or codetree");
}

Option option_language(const Language **target) {
    return option_custom("language", "L", target, take_language,
                         "Such as pypy or c++ (default: by the file's extension)");
}

Option option_threads(uint32_t *target, const char *help) {
    return option_uint32("threads", "N", target, (WholeRange){1, MAX_THREADS}, help);
}

Option option_race_seed(uint32_t *target) {
    return option_uint32("seed", "S", target, (WholeRange){0, UINT32_MAX},
                         "The seed of the inputs and of the order (default: 1)");
}

Option option_gate(double *percent, const char *help) {
    return option_number("fail-if-slower", "PERCENT", percent, (NumberRange){0, 1e9}, help);
}
