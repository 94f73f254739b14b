// Yarnspool's C interface. Generated from the Rust source by `UPDATE_HEADER=1 cargo test -p yarnspool-c`.
//
// Errors   A call that does not return YARNSPOOL_STATUS_OK has written no result.
// Handles  One that is zero or has been freed gives an error, and is never followed.
// Text     It is UTF-8, as a pointer and a length, with no NUL at the end. Text that you pass is
//          needed only during the call. Text that you get has one of these lifetimes:
//            table    while any handle or dialogue has that table
//            event    until the dialogue's next start, advance, choose, choose_none, stop,
//                     set_locale, set_fallback, restore, reload or free, even one that fails
//            look-up  until the dialogue's next look_up or free
//            made     until this thread next gets made text
// Lists    Pass room for `capacity` items, or NULL and 0. As many as fit are written, and `*count`
//          is set to how many there are in all.
// Threads  A table can be used from many at once. A dialogue can be used from any, one at a time.

#ifndef YARNSPOOL_H
#define YARNSPOOL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How a call went. `yarnspool_error_message` says more.
typedef enum {
    YARNSPOOL_STATUS_OK = 0,
    // A pointer is null, or a handle is zero.
    YARNSPOOL_STATUS_NULL = 1,
    // A handle has been freed, or a line is past its lifetime.
    YARNSPOOL_STATUS_STALE = 2,
    // The dialogue is in the middle of another call, on another thread or around this callback.
    YARNSPOOL_STATUS_BUSY = 3,
    // Text is not UTF-8, a number is out of range, or a value is of the wrong type.
    YARNSPOOL_STATUS_INVALID_ARGUMENT = 4,
    // There is no such line, node or variable.
    YARNSPOOL_STATUS_NOT_FOUND = 5,
    // The call does not fit the event on show, or the dialogue has not been started.
    YARNSPOOL_STATUS_WRONG_STATE = 6,
    // A file cannot be opened.
    YARNSPOOL_STATUS_IO = 7,
    // The bytes are not a table, or it is damaged or from a later version.
    YARNSPOOL_STATUS_BAD_TABLE = 8,
    // The text is not a save, or it is damaged or from a later version.
    YARNSPOOL_STATUS_BAD_SAVE = 9,
    // The saved place is no longer in the story. Nothing has changed.
    YARNSPOOL_STATUS_PLACE_LOST = 10,
    // The story or one of the game's functions failed. The dialogue can be started again.
    YARNSPOOL_STATUS_SCRIPT = 11,
    // A bug in Yarnspool. Free the dialogue.
    YARNSPOOL_STATUS_PANIC = 12,
} YarnspoolStatus;

// Later versions may add kinds, which a game should pass over.
typedef enum {
    // From `advance`, the dialogue has ended. From `current`, nothing is on show.
    YARNSPOOL_EVENT_KIND_NONE = 0,
    YARNSPOOL_EVENT_KIND_LINE = 1,
    // The game must choose before it advances.
    YARNSPOOL_EVENT_KIND_OPTIONS = 2,
    YARNSPOOL_EVENT_KIND_COMMAND = 3,
    // A node is about to run, or to go on after a detour. This is the time to prepare its lines.
    YARNSPOOL_EVENT_KIND_NODE_STARTED = 4,
    YARNSPOOL_EVENT_KIND_NODE_FINISHED = 5,
} YarnspoolEventKind;

// Whether a line is read, captioned or spoken.
typedef enum {
    // The project has no delivery data for the line.
    YARNSPOOL_DELIVERY_MODE_NONE = 0,
    YARNSPOOL_DELIVERY_MODE_WRITTEN_ONLY = 1,
    YARNSPOOL_DELIVERY_MODE_CAPTION_ONLY = 2,
    YARNSPOOL_DELIVERY_MODE_VOICE_ONLY = 3,
    YARNSPOOL_DELIVERY_MODE_VOICE_AND_CAPTION = 4,
} YarnspoolDeliveryMode;

typedef enum {
    // The result of a function that is only for `<<call>>`.
    YARNSPOOL_VALUE_KIND_NONE = 0,
    YARNSPOOL_VALUE_KIND_NUMBER = 1,
    YARNSPOOL_VALUE_KIND_BOOL = 2,
    // Text that a line shows as it is, whatever a player may have typed.
    YARNSPOOL_VALUE_KIND_STRING = 3,
    // Text whose tags take effect in a line. It reads back as a string.
    YARNSPOOL_VALUE_KIND_MARKUP = 4,
} YarnspoolValueKind;

// How to pick from a line group or node group.
typedef enum {
    // The default: the least often picked, then the most complex, then any.
    YARNSPOOL_SALIENCY_RANDOM_BEST_LEAST_RECENT = 0,
    // The same, but then the first.
    YARNSPOOL_SALIENCY_BEST_LEAST_RECENT = 1,
    // The most complex.
    YARNSPOOL_SALIENCY_BEST = 2,
    YARNSPOOL_SALIENCY_FIRST = 3,
} YarnspoolSaliency;

// What to do if a patch has removed the saved place.
typedef enum {
    // Change nothing, and return `YARNSPOOL_STATUS_PLACE_LOST`.
    YARNSPOOL_IF_LOST_REFUSE = 0,
    // Start that node again, with the saved variables. If the node is gone too, refuse.
    YARNSPOOL_IF_LOST_RESTART_NODE = 1,
    // Take the saved variables, and leave the dialogue ended.
    YARNSPOOL_IF_LOST_KEEP_VARIABLES = 2,
} YarnspoolIfLost;

// A handle to a compiled story.
typedef struct {
    uint64_t id;
} YarnspoolTable;

// UTF-8, with no NUL at the end. In text that you get, `data` is never null. Where there is none,
// as for a line with no speaker, `length` is 0.
typedef struct {
    const char *data;
    // In bytes.
    size_t length;
} YarnspoolText;

// A handle to one conversation: where it is, its variables, and the game's functions.
typedef struct {
    uint64_t id;
} YarnspoolDialogue;

// How Yarnspool finds the line again. Its fields are private.
typedef struct {
    YarnspoolDialogue dialogue;
    uint64_t serial;
    // An option's index, or one of two numbers for lines that are not options.
    uint32_t place;
    // The line itself, its written text or its caption.
    uint32_t part;
} YarnspoolLineSource;

// A line in the player's language, with its values filled in and its markup read. It has the
// lifetime of the event or look-up that gave it. Past that, a call that takes it gives an error.
typedef struct {
    // With its `line:`. This also has the table's lifetime.
    YarnspoolText id;
    // The whole text, the speaker included.
    YarnspoolText text;
    YarnspoolText character;
    YarnspoolText text_without_character;
    YarnspoolLineSource source;
} YarnspoolLine;

// What a dialogue has come to. Fields that are not for its kind are empty. Lifetime: event.
typedef struct {
    YarnspoolEventKind kind;
    YarnspoolLine line;
    // The name of the command or node.
    YarnspoolText name;
    // The whole of a command, with its values filled in.
    YarnspoolText command;
    // How many options there are, or how many arguments the command has.
    size_t count;
} YarnspoolEvent;

typedef struct {
    YarnspoolLine line;
    // Whether its condition holds. Games hide or dim an option that is not available.
    bool is_available;
} YarnspoolChoice;

// Only the field for its kind is read. An enum's case is its raw value.
typedef struct {
    // A `YarnspoolValueKind`.
    uint32_t kind;
    // 0 for false.
    uint32_t boolean;
    // A story keeps it as a `float`.
    double number;
    YarnspoolText string;
} YarnspoolValue;

// A function that scripts can call. Neither of its callbacks may throw or `longjmp`.
typedef struct {
    // Sets `*result` and returns true. To fail, it returns false, perhaps with a message as a
    // string in `*result`. The arguments last for the call. The result's text is copied after the
    // return, so it cannot be a local variable's. The dialogue that calls it is busy.
    bool (*call)(void *user_data,
                 const YarnspoolValue *arguments,
                 size_t count,
                 YarnspoolValue *result);
    // Called once, when the function is replaced or its dialogue is freed. It may be null.
    void (*release)(void *user_data);
    void *user_data;
} YarnspoolFunction;

// How a line reaches the player. Lifetime: the line's.
typedef struct {
    YarnspoolDeliveryMode mode;
    // What is shown when the line is read. Unless the data says otherwise, the line itself.
    YarnspoolLine written;
    // What is shown when it is captioned, in the same way.
    YarnspoolLine caption;
    // The name of the clip to play.
    YarnspoolText voice_asset;
    // When the caption appears, in the dialogue's locale.
    double start_seconds;
    // How long it stays, where 0 means until the line ends.
    double duration_seconds;
} YarnspoolDelivery;

// A tag of the markup, and the bytes of the line's `text` that it covers.
typedef struct {
    YarnspoolText name;
    size_t start;
    size_t end;
} YarnspoolAttribute;

// As `size=2` in `[wave size=2]`.
typedef struct {
    // The index of its attribute.
    size_t attribute;
    YarnspoolText name;
    YarnspoolValue value;
} YarnspoolProperty;

// What did not come back exactly as it was saved.
typedef struct {
    // Whether the place was gone, and the `YarnspoolIfLost` was followed.
    bool was_lost;
    // How many variables have changed type, and so have their declared values.
    size_t retyped_variables;
    // How many of the options on show are gone.
    size_t missing_options;
} YarnspoolRestored;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Gives the name of a line's sound as it was written, such as `/Game/Voice/Hello`, or empty text.
// Delivery data decides if the line has any, and otherwise its `#audio:` tag. Lifetime: table.
YarnspoolStatus yarnspool_table_line_sound(YarnspoolTable table,
                                           YarnspoolText line_id,
                                           YarnspoolText *name);

// Gives the asset that a line names in a tag such as `picture`, or empty text. A shadow line with
// no such tag has its source's. Lifetime: table.
YarnspoolStatus yarnspool_table_line_asset(YarnspoolTable table,
                                           YarnspoolText line_id,
                                           YarnspoolText tag,
                                           YarnspoolText *name);

// Lists where a recording that is named by the line's ID may be, in the order to try: in the
// project's `assets` folder for `locale`, its parents' and the base language's. The paths have no
// extension, and start from the project's folder. A silent line has none. Lifetime: made.
YarnspoolStatus yarnspool_table_line_recordings(YarnspoolTable table,
                                                YarnspoolText line_id,
                                                YarnspoolText locale,
                                                YarnspoolText *paths,
                                                size_t capacity,
                                                size_t *count);

// Turns an asset's name into a path under the asset root: `/Game/Voice/Hello` is `Voice/Hello`.
// One that could lead out of the root is refused. Lifetime: made.
YarnspoolStatus yarnspool_asset_path(YarnspoolText name, YarnspoolText *path);

// Makes a dialogue. One that is never started still serves for looking lines up.
YarnspoolStatus yarnspool_dialogue_new(YarnspoolTable table, YarnspoolDialogue *dialogue);

// Frees a dialogue, and releases its functions.
YarnspoolStatus yarnspool_dialogue_free(YarnspoolDialogue dialogue);

// Drops whatever was running, and makes `node` the next to run. Variables are kept.
YarnspoolStatus yarnspool_dialogue_start(YarnspoolDialogue dialogue, YarnspoolText node);

// Picks the option at `index`, counting from 0. It need not be available.
YarnspoolStatus yarnspool_dialogue_choose(YarnspoolDialogue dialogue, size_t index);

// Picks no option, so that the story goes on after the group.
YarnspoolStatus yarnspool_dialogue_choose_none(YarnspoolDialogue dialogue);

// Ends the dialogue where it is.
YarnspoolStatus yarnspool_dialogue_stop(YarnspoolDialogue dialogue);

// Runs up to the next event.
YarnspoolStatus yarnspool_dialogue_advance(YarnspoolDialogue dialogue, YarnspoolEvent *event);

// Gives the event on show again, as after a restore or a change of locale.
YarnspoolStatus yarnspool_dialogue_current(YarnspoolDialogue dialogue, YarnspoolEvent *event);

// Lists the options on show, the unavailable ones included. Lifetime: event.
YarnspoolStatus yarnspool_dialogue_options(YarnspoolDialogue dialogue,
                                           YarnspoolChoice *options,
                                           size_t capacity,
                                           size_t *count);

// Lists the words after the name of the command on show, without their quotes. Lifetime: event.
YarnspoolStatus yarnspool_dialogue_arguments(YarnspoolDialogue dialogue,
                                             YarnspoolText *arguments,
                                             size_t capacity,
                                             size_t *count);

// Lets scripts call `function`, in place of any that had this name. If this fails, `release` is
// not called.
YarnspoolStatus yarnspool_dialogue_add_function(YarnspoolDialogue dialogue,
                                                YarnspoolText name,
                                                YarnspoolFunction function);

// Lists the functions that scripts call and the game has not added. Lifetime: table.
YarnspoolStatus yarnspool_dialogue_missing_functions(YarnspoolDialogue dialogue,
                                                     YarnspoolText *names,
                                                     size_t capacity,
                                                     size_t *count);

// Gives any line by its ID, with `values` for its placeholders, as for a bark or a menu. The event
// on show is not disturbed. Lifetime: look-up.
YarnspoolStatus yarnspool_dialogue_look_up(YarnspoolDialogue dialogue,
                                           YarnspoolText line_id,
                                           const YarnspoolValue *values,
                                           size_t value_count,
                                           YarnspoolLine *line);

// Gives the locale of a line's text, which after a fallback is not the one that was asked for.
// Lifetime: the line's.
YarnspoolStatus yarnspool_line_locale(const YarnspoolLine *line, YarnspoolText *locale);

// Gives a line's delivery. A shadow line with none of its own has its source's.
YarnspoolStatus yarnspool_line_delivery(const YarnspoolLine *line, YarnspoolDelivery *delivery);

// Lists a line's attributes in the order that they open. A speaker comes first, as `character`.
// Lifetime: the line's.
YarnspoolStatus yarnspool_line_attributes(const YarnspoolLine *line,
                                          YarnspoolAttribute *attributes,
                                          size_t capacity,
                                          size_t *count);

// Lists the properties of all of a line's attributes. Lifetime: the line's.
YarnspoolStatus yarnspool_line_properties(const YarnspoolLine *line,
                                          YarnspoolProperty *properties,
                                          size_t capacity,
                                          size_t *count);

// Gives how many UTF-16 units come before byte `offset` of a line's `text`, as Unreal and C# count.
YarnspoolStatus yarnspool_line_utf16_offset(const YarnspoolLine *line,
                                            size_t offset,
                                            size_t *units);

// Gives how many code points come before byte `offset` of a line's `text`, as Godot counts.
YarnspoolStatus yarnspool_line_char_offset(const YarnspoolLine *line,
                                           size_t offset,
                                           size_t *characters);

// Gives the variables, the place and the random state as JSON, at any event. Lifetime: made.
YarnspoolStatus yarnspool_dialogue_save(YarnspoolDialogue dialogue, YarnspoolText *save);

// Puts a save back, into the same table or a patched one. Nothing is run again: `current` gives the
// event that was on show. `if_lost` is a `YarnspoolIfLost`, and `restored` may be null.
YarnspoolStatus yarnspool_dialogue_restore(YarnspoolDialogue dialogue,
                                           YarnspoolText save,
                                           uint32_t if_lost,
                                           YarnspoolRestored *restored);

// Swaps in another build of the table, staying on the event on show. It is otherwise as `restore`.
YarnspoolStatus yarnspool_dialogue_reload(YarnspoolDialogue dialogue,
                                          YarnspoolTable table,
                                          uint32_t if_lost,
                                          YarnspoolRestored *restored);

// Changes the language, and with it the line or options on show. Any usual spelling will do.
YarnspoolStatus yarnspool_dialogue_set_locale(YarnspoolDialogue dialogue, YarnspoolText locale);

// Names a locale to try for an untranslated line, before the base language. Empty text is none.
YarnspoolStatus yarnspool_dialogue_set_fallback(YarnspoolDialogue dialogue, YarnspoolText locale);

// Takes a `YarnspoolSaliency`.
YarnspoolStatus yarnspool_dialogue_set_saliency(YarnspoolDialogue dialogue, uint32_t saliency);

// Makes everything random repeatable from here on.
YarnspoolStatus yarnspool_dialogue_set_seed(YarnspoolDialogue dialogue, uint64_t seed);

// What went wrong in this thread's last failed call, with file and line if a script was the cause.
// It lasts until the next one fails.
YarnspoolText yarnspool_error_message(void);

// Maps the file at `path`, which is UTF-8 on every system. While it is open, replace the file only
// by renaming another over it, as the compiler does.
YarnspoolStatus yarnspool_table_open(YarnspoolText path, YarnspoolTable *table);

// Opens a copy of `bytes`.
YarnspoolStatus yarnspool_table_from_bytes(const uint8_t *bytes,
                                           size_t length,
                                           YarnspoolTable *table);

// Opens `bytes` in place, at any alignment. They must stay unchanged until the table, and every
// dialogue that has had it, is freed.
YarnspoolStatus yarnspool_table_borrow_bytes(const uint8_t *bytes,
                                             size_t length,
                                             YarnspoolTable *table);

// Frees the handle. Dialogues that have the table keep it open.
YarnspoolStatus yarnspool_table_free(YarnspoolTable table);

// Checks every byte, which opening does not.
YarnspoolStatus yarnspool_table_verify(YarnspoolTable table);

// Lists the locales, the base language first. Lifetime: table.
YarnspoolStatus yarnspool_table_locales(YarnspoolTable table,
                                        YarnspoolText *locales,
                                        size_t capacity,
                                        size_t *count);

// Lists the names of the nodes. Lifetime: table.
YarnspoolStatus yarnspool_table_nodes(YarnspoolTable table,
                                      YarnspoolText *names,
                                      size_t capacity,
                                      size_t *count);

// Lists the IDs of a node's lines and options: those to prepare when it starts. Lifetime: table.
YarnspoolStatus yarnspool_table_node_lines(YarnspoolTable table,
                                           YarnspoolText node,
                                           YarnspoolText *ids,
                                           size_t capacity,
                                           size_t *count);

// Gives the value of a node's header, or empty text. Lifetime: table.
YarnspoolStatus yarnspool_table_node_header(YarnspoolTable table,
                                            YarnspoolText node,
                                            YarnspoolText key,
                                            YarnspoolText *value);

// Lists a line's hashtags, without `#`. Lifetime: table.
YarnspoolStatus yarnspool_table_line_tags(YarnspoolTable table,
                                          YarnspoolText line_id,
                                          YarnspoolText *tags,
                                          size_t capacity,
                                          size_t *count);

// Gives the value of a line's first `#key:value` tag, or empty text. Lifetime: table.
YarnspoolStatus yarnspool_table_line_metadata(YarnspoolTable table,
                                              YarnspoolText line_id,
                                              YarnspoolText key,
                                              YarnspoolText *value);

// Measures a string that ends in NUL, without copying it. Null is empty.
YarnspoolText yarnspool_text(const char *string);

// A value of that kind.
YarnspoolValue yarnspool_number(double number);

// A value of that kind.
YarnspoolValue yarnspool_bool(bool flag);

// A value of that kind. The text is not copied.
YarnspoolValue yarnspool_string(YarnspoolText text);

// Gives a variable's value. Its name includes `$`. Lifetime: made.
YarnspoolStatus yarnspool_dialogue_variable(YarnspoolDialogue dialogue,
                                            YarnspoolText name,
                                            YarnspoolValue *value);

// Sets a variable, which must be of the value's type.
YarnspoolStatus yarnspool_dialogue_set_variable(YarnspoolDialogue dialogue,
                                                YarnspoolText name,
                                                YarnspoolValue value);

// Puts every variable back to its declared value, and forgets visits and `once` flags.
YarnspoolStatus yarnspool_dialogue_clear_variables(YarnspoolDialogue dialogue);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* YARNSPOOL_H */
