// What the header promises, tried from C on the examples' story. Takes its table, and a patched one.

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "yarnspool.h"

#define T yarnspool_text
#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define GIVES(status, call) EXPECT((call) == YARNSPOOL_STATUS_##status)

static void expect(bool holds, const char *condition, int line) {
    if (holds) return;
    YarnspoolText message = yarnspool_error_message();
    fprintf(stderr, "line %d: %s\nlast error: %.*s\n", line, condition, (int)message.length, message.data);
    exit(EXIT_FAILURE);
}

static bool is(YarnspoolText text, const char *expected) {
    return text.data && text.length == strlen(expected) && memcmp(text.data, expected, text.length) == 0;
}

static bool three(void *data, const YarnspoolValue *arguments, size_t count, YarnspoolValue *result) {
    (void)data;
    EXPECT(count == 1 && arguments[0].kind == YARNSPOOL_VALUE_KIND_STRING && is(arguments[0].string, "skiff"));
    *result = yarnspool_number(3);
    return true;
}

static YarnspoolDialogue started(YarnspoolTable table) {
    YarnspoolDialogue dialogue;
    GIVES(OK, yarnspool_dialogue_new(table, &dialogue));
    GIVES(OK, yarnspool_dialogue_add_function(dialogue, T("fare"), (YarnspoolFunction){.call = three}));
    GIVES(OK, yarnspool_dialogue_start(dialogue, T("Start")));
    return dialogue;
}

static YarnspoolEvent next(YarnspoolDialogue dialogue, YarnspoolEventKind kind) {
    YarnspoolEvent event;
    do GIVES(OK, yarnspool_dialogue_advance(dialogue, &event));
    while (event.kind != kind && event.kind != YARNSPOOL_EVENT_KIND_NONE);
    EXPECT(event.kind == kind);
    return event;
}

static void opening(const char *path) {
    YarnspoolTable table = {0};
    GIVES(IO, yarnspool_table_open(T("no such file"), &table));
    GIVES(BAD_TABLE, yarnspool_table_from_bytes((const uint8_t *)"title: Start", 12, &table));
    GIVES(BAD_TABLE, yarnspool_table_from_bytes(NULL, 0, &table));
    GIVES(NULL, yarnspool_table_from_bytes(NULL, 9, &table));
    GIVES(INVALID_ARGUMENT, yarnspool_table_from_bytes((const uint8_t *)"", SIZE_MAX, &table));
    GIVES(INVALID_ARGUMENT, yarnspool_table_open(T("\xff"), &table));
    GIVES(NULL, yarnspool_table_open(T(path), NULL));
    EXPECT(table.id == 0);

    // The copy outlives the bytes, and a dialogue outlives the table's handle.
    uint8_t *bytes = malloc(1 << 16);
    FILE *file = fopen(path, "rb");
    GIVES(OK, yarnspool_table_from_bytes(bytes, fread(bytes, 1, 1 << 16, file), &table));
    fclose(file);
    free(bytes);
    GIVES(OK, yarnspool_table_verify(table));
    YarnspoolDialogue dialogue = started(table);
    GIVES(OK, yarnspool_table_free(table));
    GIVES(STALE, yarnspool_table_verify(table));
    EXPECT(is(next(dialogue, YARNSPOOL_EVENT_KIND_LINE).line.text, "Rosa: Mind the swell, stranger."));
    GIVES(OK, yarnspool_dialogue_free(dialogue));
}

static void looking_into(YarnspoolTable table) {
    YarnspoolText texts[4] = {0}, text;
    size_t count;
    GIVES(OK, yarnspool_table_node_lines(table, T("Start"), texts, 2, &count));
    EXPECT(count == 4 && is(texts[1], "line:fare") && !texts[2].data);
    GIVES(NULL, yarnspool_table_node_lines(table, T("Start"), NULL, 2, &count));
    GIVES(NOT_FOUND, yarnspool_table_node_lines(table, T("Stat"), texts, 4, &count));
    GIVES(OK, yarnspool_table_nodes(table, texts, 4, &count));
    EXPECT(count == 2 && is(texts[1], "Afloat"));
    GIVES(OK, yarnspool_table_node_header(table, T("Start"), T("music"), &text));
    EXPECT(is(text, "gulls"));
    GIVES(OK, yarnspool_table_locales(table, texts, 4, &count));
    EXPECT(count == 2 && is(texts[0], "en") && is(texts[1], "de"));

    GIVES(OK, yarnspool_table_line_tags(table, T("line:swell"), texts, 4, &count));
    EXPECT(count == 3 && is(texts[2], "picture:rosa"));
    GIVES(OK, yarnspool_table_line_metadata(table, T("line:swell"), T("mood"), &text));
    EXPECT(is(text, ""));
    GIVES(OK, yarnspool_table_line_asset(table, T("line:swell"), T("picture"), &text));
    EXPECT(is(text, "rosa"));
    GIVES(NOT_FOUND, yarnspool_table_line_sound(table, T("swell"), &text));
    GIVES(OK, yarnspool_table_line_sound(table, T("line:swell"), &text));
    GIVES(OK, yarnspool_asset_path(text, &text));
    GIVES(OK, yarnspool_asset_path(text, &text));
    EXPECT(is(text, "Voice/Swell"));
    GIVES(INVALID_ARGUMENT, yarnspool_asset_path(T("../up"), &text));
    GIVES(OK, yarnspool_table_line_recordings(table, T("line:fare"), T("de-AT"), texts, 4, &count));
    EXPECT(count == 2 && is(texts[0], "Voice/de/fare") && is(texts[1], "Voice/en/fare"));
}

static void stale_handles(YarnspoolTable table) {
    YarnspoolEvent event;
    YarnspoolDialogue freed = started(table);
    YarnspoolLine line = next(freed, YARNSPOOL_EVENT_KIND_LINE).line;
    GIVES(OK, yarnspool_dialogue_free(freed));
    // This one takes the same slot.
    YarnspoolDialogue live = started(table);
    GIVES(STALE, yarnspool_dialogue_advance(freed, &event));
    GIVES(STALE, yarnspool_dialogue_free(freed));
    YarnspoolText locale;
    GIVES(STALE, yarnspool_line_locale(&line, &locale));
    GIVES(NULL, yarnspool_line_locale(NULL, &locale));
    GIVES(NULL, yarnspool_dialogue_advance((YarnspoolDialogue){0}, &event));
    for (int bit = 0; bit < 64; bit++) {
        GIVES(STALE, yarnspool_dialogue_stop((YarnspoolDialogue){~UINT64_C(0) << bit}));
    }

    // A refused call has not skipped an event.
    GIVES(NULL, yarnspool_dialogue_advance(live, NULL));
    EXPECT(is(next(live, YARNSPOOL_EVENT_KIND_NODE_STARTED).name, "Start"));
    line = next(live, YARNSPOOL_EVENT_KIND_LINE).line;
    next(live, YARNSPOOL_EVENT_KIND_LINE);
    GIVES(STALE, yarnspool_line_locale(&line, &locale));
    GIVES(OK, yarnspool_dialogue_free(live));
}

static void lines_and_locales(YarnspoolTable table) {
    YarnspoolDialogue dialogue = started(table);
    YarnspoolEvent event = next(dialogue, YARNSPOOL_EVENT_KIND_LINE);
    GIVES(INVALID_ARGUMENT, yarnspool_dialogue_set_locale(dialogue, T("not a tag")));
    GIVES(OK, yarnspool_dialogue_set_locale(dialogue, T("DE")));
    GIVES(OK, yarnspool_dialogue_current(dialogue, &event));

    YarnspoolLine bark, other;
    YarnspoolValue seven = yarnspool_number(7);
    GIVES(OK, yarnspool_dialogue_look_up(dialogue, T("line:fare"), &seven, 1, &bark));
    EXPECT(is(bark.text, "Rosa: Das Boot kostet 7 Münzen."));
    EXPECT(is(event.line.text_without_character, "Vorsicht, Dünung, stranger."));

    YarnspoolAttribute attributes[4];
    YarnspoolProperty properties[4];
    size_t count, offset;
    GIVES(OK, yarnspool_line_attributes(&event.line, attributes, 4, &count));
    EXPECT(count == 2 && is(attributes[1].name, "wave") && attributes[1].start == 16 && attributes[1].end == 23);
    GIVES(OK, yarnspool_line_utf16_offset(&event.line, 23, &offset));
    EXPECT(offset == 22);
    GIVES(OK, yarnspool_line_char_offset(&event.line, 23, &offset));
    EXPECT(offset == 22);
    GIVES(OK, yarnspool_line_properties(&event.line, properties, 4, &count));
    EXPECT(count == 3 && properties[1].attribute == 1 && properties[1].value.number == 2);
    EXPECT(is(properties[2].name, "tint") && is(properties[2].value.string, "green"));

    YarnspoolDelivery delivery;
    GIVES(OK, yarnspool_line_delivery(&event.line, &delivery));
    EXPECT(delivery.start_seconds == 0.25 && is(delivery.voice_asset, "/Game/Voice/Swell"));
    GIVES(OK, yarnspool_line_attributes(&delivery.caption, attributes, 4, &count));
    EXPECT(count == 1 && is(attributes[0].name, "i"));

    // A look-up and an event have lifetimes of their own.
    event = next(dialogue, YARNSPOOL_EVENT_KIND_COMMAND);
    GIVES(OK, yarnspool_line_delivery(&bark, &delivery));
    EXPECT(delivery.mode == YARNSPOOL_DELIVERY_MODE_NONE && is(delivery.written.id, "line:fare"));
    YarnspoolText texts[2];
    GIVES(OK, yarnspool_dialogue_look_up(dialogue, T("line:tight"), NULL, 0, &other));
    GIVES(STALE, yarnspool_line_locale(&bark, texts));
    GIVES(OK, yarnspool_line_locale(&other, texts));
    EXPECT(is(texts[0], "en"));
    GIVES(OK, yarnspool_dialogue_arguments(dialogue, texts, 2, &count));
    EXPECT(is(event.name, "ring_bell") && event.count == 2 && is(texts[0], "harbour mouth"));

    GIVES(OK, yarnspool_dialogue_set_locale(dialogue, T("nl")));
    GIVES(OK, yarnspool_dialogue_set_fallback(dialogue, T("de")));
    GIVES(OK, yarnspool_dialogue_look_up(dialogue, T("line:pay"), NULL, 0, &other));
    EXPECT(is(other.text, "Bezahlen.") && is(other.character, ""));
    GIVES(NOT_FOUND, yarnspool_dialogue_look_up(dialogue, T("line:gone"), NULL, 0, &other));
    GIVES(OK, yarnspool_dialogue_free(dialogue));
}

static void variables_and_choices(YarnspoolTable table) {
    YarnspoolDialogue dialogue = started(table);
    YarnspoolValue value = {.kind = YARNSPOOL_VALUE_KIND_MARKUP, .string = T("[b]Wren[/b]")};
    GIVES(OK, yarnspool_dialogue_set_variable(dialogue, T("$name"), value));
    EXPECT(is(next(dialogue, YARNSPOOL_EVENT_KIND_LINE).line.text, "Rosa: Mind the swell, Wren."));
    GIVES(INVALID_ARGUMENT, yarnspool_dialogue_set_variable(dialogue, T("$coins"), yarnspool_bool(true)));
    GIVES(INVALID_ARGUMENT, yarnspool_dialogue_set_variable(dialogue, T("$can_pay"), yarnspool_bool(true)));
    GIVES(INVALID_ARGUMENT, yarnspool_dialogue_set_variable(dialogue, T("$coins"), (YarnspoolValue){.kind = 99}));
    GIVES(NOT_FOUND, yarnspool_dialogue_variable(dialogue, T("coins"), &value));
    GIVES(OK, yarnspool_dialogue_set_variable(dialogue, T("$coins"), yarnspool_number(3)));
    GIVES(OK, yarnspool_dialogue_variable(dialogue, T("$can_pay"), &value));
    EXPECT(value.kind == YARNSPOOL_VALUE_KIND_BOOL && value.boolean);
    GIVES(OK, yarnspool_dialogue_clear_variables(dialogue));
    GIVES(OK, yarnspool_dialogue_variable(dialogue, T("$name"), &value));
    EXPECT(is(value.string, "stranger"));

    size_t count;
    GIVES(OK, yarnspool_dialogue_set_seed(dialogue, 7));
    GIVES(OK, yarnspool_dialogue_set_saliency(dialogue, YARNSPOOL_SALIENCY_FIRST));
    GIVES(INVALID_ARGUMENT, yarnspool_dialogue_set_saliency(dialogue, 99));
    GIVES(WRONG_STATE, yarnspool_dialogue_choose(dialogue, 0));
    GIVES(WRONG_STATE, yarnspool_dialogue_options(dialogue, NULL, 0, &count));
    GIVES(WRONG_STATE, yarnspool_dialogue_arguments(dialogue, NULL, 0, &count));
    YarnspoolEvent event = next(dialogue, YARNSPOOL_EVENT_KIND_OPTIONS);
    GIVES(WRONG_STATE, yarnspool_dialogue_advance(dialogue, &event));
    GIVES(INVALID_ARGUMENT, yarnspool_dialogue_choose(dialogue, event.count));
    GIVES(OK, yarnspool_dialogue_choose_none(dialogue));
    next(dialogue, YARNSPOOL_EVENT_KIND_NONE);
    GIVES(OK, yarnspool_dialogue_free(dialogue));
}

typedef struct {
    YarnspoolDialogue dialogue;
    int releases;
} Meddler;

static bool meddle(void *data, const YarnspoolValue *arguments, size_t count, YarnspoolValue *result) {
    (void)arguments, (void)count;
    GIVES(BUSY, yarnspool_dialogue_free(((Meddler *)data)->dialogue));
    *result = yarnspool_string(T("the office is shut"));
    return false;
}

static void release(void *data) { ((Meddler *)data)->releases++; }

static void functions(YarnspoolTable table) {
    Meddler meddler = {0};
    GIVES(OK, yarnspool_dialogue_new(table, &meddler.dialogue));
    YarnspoolDialogue dialogue = meddler.dialogue;
    YarnspoolText missing;
    size_t count;
    GIVES(OK, yarnspool_dialogue_missing_functions(dialogue, &missing, 1, &count));
    EXPECT(count == 1 && is(missing, "fare"));

    GIVES(NULL, yarnspool_dialogue_add_function(dialogue, T("fare"), (YarnspoolFunction){NULL, release, &meddler}));
    for (int time = 0; time < 2; time++) {
        GIVES(OK, yarnspool_dialogue_add_function(dialogue, T("fare"), (YarnspoolFunction){meddle, release, &meddler}));
        EXPECT(meddler.releases == time);
    }
    GIVES(OK, yarnspool_dialogue_start(dialogue, T("Start")));
    YarnspoolEvent event = next(dialogue, YARNSPOOL_EVENT_KIND_COMMAND);
    GIVES(SCRIPT, yarnspool_dialogue_advance(dialogue, &event));
    EXPECT(is(yarnspool_error_message(), "Harbour.yarn:9: `fare` failed: the office is shut"));
    GIVES(OK, yarnspool_dialogue_free(dialogue));
    EXPECT(meddler.releases == 2);
}

static void saves(YarnspoolTable table, YarnspoolTable patched) {
    YarnspoolDialogue dialogue = started(table);
    next(dialogue, YARNSPOOL_EVENT_KIND_LINE);
    YarnspoolText save;
    YarnspoolEvent event;
    YarnspoolRestored restored;
    GIVES(OK, yarnspool_dialogue_save(dialogue, &save));
    next(dialogue, YARNSPOOL_EVENT_KIND_OPTIONS);
    GIVES(BAD_SAVE, yarnspool_dialogue_restore(dialogue, (YarnspoolText){save.data, save.length / 2}, 0, NULL));
    GIVES(INVALID_ARGUMENT, yarnspool_dialogue_restore(dialogue, save, 99, NULL));
    GIVES(OK, yarnspool_dialogue_restore(dialogue, save, YARNSPOOL_IF_LOST_REFUSE, &restored));
    GIVES(OK, yarnspool_dialogue_current(dialogue, &event));
    EXPECT(!restored.was_lost && is(event.line.id, "line:swell"));

    GIVES(PLACE_LOST, yarnspool_dialogue_reload(dialogue, patched, YARNSPOOL_IF_LOST_REFUSE, NULL));
    GIVES(OK, yarnspool_dialogue_reload(dialogue, patched, YARNSPOOL_IF_LOST_RESTART_NODE, &restored));
    EXPECT(restored.was_lost && is(next(dialogue, YARNSPOOL_EVENT_KIND_LINE).line.text, "The harbour is shut."));
    GIVES(OK, yarnspool_dialogue_free(dialogue));
}

static void *play_many(void *table) {
    YarnspoolDialogue dialogues[40];
    for (int round = 0; round < 5; round++) {
        for (int index = 0; index < 40; index++) dialogues[index] = started(*(YarnspoolTable *)table);
        for (int index = 0; index < 40; index++) {
            EXPECT(next(dialogues[index], YARNSPOOL_EVENT_KIND_OPTIONS).count == 2);
            GIVES(OK, yarnspool_dialogue_free(dialogues[index]));
        }
    }
    return NULL;
}

static void threads(YarnspoolTable table) {
    pthread_t all[4];
    for (int index = 0; index < 4; index++) EXPECT(pthread_create(&all[index], NULL, play_many, &table) == 0);
    for (int index = 0; index < 4; index++) pthread_join(all[index], NULL);
}

static YarnspoolDialogue last;

static void save_at_exit(void) {
    // In a static, so that the text that is left is not taken for a leak.
    static YarnspoolText save;
    if (yarnspool_dialogue_save(last, &save) != YARNSPOOL_STATUS_OK || save.data[0] != '{') abort();
}

int main(int argc, char **argv) {
    EXPECT(argc == 3);
    YarnspoolTable table, patched;
    opening(argv[1]);
    GIVES(OK, yarnspool_table_open(T(argv[1]), &table));
    GIVES(OK, yarnspool_table_open(T(argv[2]), &patched));
    looking_into(table);
    stale_handles(table);
    lines_and_locales(table);
    variables_and_choices(table);
    functions(table);
    saves(table, patched);
    threads(table);
    last = started(table);
    atexit(save_at_exit);
    GIVES(OK, yarnspool_table_free(table));
    GIVES(OK, yarnspool_table_free(patched));
    return EXIT_SUCCESS;
}
