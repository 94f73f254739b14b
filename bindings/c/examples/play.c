// Plays the table that is named on the command line, taking the first option that is available.

#include <stdio.h>
#include <stdlib.h>

#include "yarnspool.h"

#define ROOM 16
// For printf's "%.*s".
#define SHOW(text) (int)(text).length, (text).data

static void check(YarnspoolStatus status) {
    if (status != YARNSPOOL_STATUS_OK) {
        YarnspoolText message = yarnspool_error_message();
        fprintf(stderr, "%.*s\n", SHOW(message));
        exit(EXIT_FAILURE);
    }
}

static bool fare(void *user_data, const YarnspoolValue *arguments, size_t count, YarnspoolValue *result) {
    (void)arguments;
    (void)count;
    *result = yarnspool_number(*(const double *)user_data);
    return true;
}

// An engine would start to load these.
static void prepare(YarnspoolTable table, YarnspoolText node) {
    size_t count;
    check(yarnspool_table_node_lines(table, node, NULL, 0, &count));
    YarnspoolText *ids = calloc(count + 1, sizeof *ids);
    check(yarnspool_table_node_lines(table, node, ids, count, &count));
    for (size_t index = 0; index < count; index++) {
        YarnspoolText sound;
        check(yarnspool_table_line_sound(table, ids[index], &sound));
        if (sound.length > 0) printf("(loading %.*s)\n", SHOW(sound));
    }
    free(ids);
}

static void choose(YarnspoolDialogue dialogue) {
    YarnspoolChoice options[ROOM];
    size_t count;
    check(yarnspool_dialogue_options(dialogue, options, ROOM, &count));
    for (size_t index = 0; index < count && index < ROOM; index++) {
        if (options[index].is_available) {
            printf("> %.*s\n", SHOW(options[index].line.text));
            check(yarnspool_dialogue_choose(dialogue, index));
            return;
        }
    }
    check(yarnspool_dialogue_choose_none(dialogue));
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: play TABLE\n", stderr);
        return 2;
    }
    YarnspoolTable table;
    YarnspoolDialogue dialogue;
    check(yarnspool_table_open(yarnspool_text(argv[1]), &table));
    check(yarnspool_dialogue_new(table, &dialogue));

    double price = 3;
    YarnspoolFunction function = {.call = fare, .user_data = &price};
    check(yarnspool_dialogue_add_function(dialogue, yarnspool_text("fare"), function));
    check(yarnspool_dialogue_set_variable(dialogue, yarnspool_text("$coins"), yarnspool_number(5)));
    check(yarnspool_dialogue_start(dialogue, yarnspool_text("Start")));

    YarnspoolEvent event;
    do {
        check(yarnspool_dialogue_advance(dialogue, &event));
        switch (event.kind) {
        case YARNSPOOL_EVENT_KIND_LINE:
            printf("%.*s | %.*s\n", SHOW(event.line.character), SHOW(event.line.text_without_character));
            break;
        case YARNSPOOL_EVENT_KIND_OPTIONS:
            choose(dialogue);
            break;
        case YARNSPOOL_EVENT_KIND_COMMAND:
            printf("<<%.*s>>\n", SHOW(event.command));
            break;
        case YARNSPOOL_EVENT_KIND_NODE_STARTED:
            prepare(table, event.name);
            break;
        default:
            break;
        }
    } while (event.kind != YARNSPOOL_EVENT_KIND_NONE);

    YarnspoolValue coins;
    check(yarnspool_dialogue_variable(dialogue, yarnspool_text("$coins"), &coins));
    printf("%g coins left\n", coins.number);

    check(yarnspool_dialogue_free(dialogue));
    check(yarnspool_table_free(table));
    return EXIT_SUCCESS;
}
