// Plays up to the first choice and saves. A second dialogue then takes over, in German.

#include <fstream>
#include <functional>
#include <iostream>
#include <iterator>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "yarnspool.h"

namespace {

YarnspoolText text(std::string_view view) { return {view.data(), view.size()}; }
std::string_view view(YarnspoolText text) { return {text.data, text.length}; }

void check(YarnspoolStatus status) {
    if (status != YARNSPOOL_STATUS_OK) throw std::runtime_error(std::string(view(yarnspool_error_message())));
}

// Calls a function that lists things: once for the count, and again for the items.
template <typename Item> std::vector<Item> list(auto function, auto... arguments) {
    size_t count;
    check(function(arguments..., nullptr, 0, &count));
    std::vector<Item> items(count);
    check(function(arguments..., items.data(), count, &count));
    return items;
}

template <typename Handle, YarnspoolStatus (*free)(Handle)> struct Owned {
    Handle handle{};
    Owned() = default;
    Owned(const Owned &) = delete;
    Owned &operator=(const Owned &) = delete;
    ~Owned() { free(handle); }
    operator Handle() const { return handle; }
};

using Table = Owned<YarnspoolTable, yarnspool_table_free>;

struct Dialogue : Owned<YarnspoolDialogue, yarnspool_dialogue_free> {
    using Function = std::function<YarnspoolValue(std::span<const YarnspoolValue>)>;

    explicit Dialogue(const Table &table) {
        check(yarnspool_dialogue_new(table, &handle));
        add("fare", [](auto arguments) { return yarnspool_number(view(arguments[0].string) == "skiff" ? 3 : 10); });
    }

    void add(std::string_view name, Function function) {
        auto call = [](void *data, const YarnspoolValue *arguments, size_t count, YarnspoolValue *result) {
            // An exception must not pass through Yarnspool.
            try {
                *result = (*static_cast<Function *>(data))({arguments, count});
                return true;
            } catch (...) {
                return false;
            }
        };
        auto release = [](void *data) { delete static_cast<Function *>(data); };
        check(yarnspool_dialogue_add_function(handle, text(name), {call, release, new Function(std::move(function))}));
    }

    YarnspoolEvent advance() {
        YarnspoolEvent event;
        check(yarnspool_dialogue_advance(handle, &event));
        return event;
    }
};

void show(const YarnspoolLine &line) {
    std::cout << view(line.text) << '\n';
    for (auto [name, start, end] : list<YarnspoolAttribute>(yarnspool_line_attributes, &line)) {
        if (view(name) != "character") std::cout << "  " << view(name) << ": " << view(line.text).substr(start, end - start) << '\n';
    }
    YarnspoolDelivery delivery;
    check(yarnspool_line_delivery(&line, &delivery));
    if (delivery.mode == YARNSPOOL_DELIVERY_MODE_VOICE_AND_CAPTION) {
        std::cout << "  caption for " << delivery.duration_seconds << " s: " << view(delivery.caption.text) << '\n';
    }
}

std::string play_to_choice(const Table &table) {
    Dialogue dialogue(table);
    check(yarnspool_dialogue_set_variable(dialogue, text("$name"), yarnspool_string(text("[b]Wren"))));
    check(yarnspool_dialogue_start(dialogue, text("Start")));
    for (auto event = dialogue.advance(); event.kind != YARNSPOOL_EVENT_KIND_OPTIONS; event = dialogue.advance()) {
        if (event.kind == YARNSPOOL_EVENT_KIND_NONE) throw std::runtime_error("the story has no choice");
        if (event.kind == YARNSPOOL_EVENT_KIND_LINE) show(event.line);
    }
    YarnspoolText save;
    check(yarnspool_dialogue_save(dialogue, &save));
    return std::string(view(save));
}

void resume(const Table &table, const std::string &save) {
    Dialogue dialogue(table);
    check(yarnspool_dialogue_set_locale(dialogue, text("de_AT")));
    check(yarnspool_dialogue_restore(dialogue, text(save), YARNSPOOL_IF_LOST_REFUSE, nullptr));
    for (auto &option : list<YarnspoolChoice>(yarnspool_dialogue_options, dialogue.handle)) {
        std::cout << (option.is_available ? "-> " : "-x ") << view(option.line.text) << '\n';
    }
}

} // namespace

int main(int argc, char **argv) try {
    if (argc != 2) throw std::runtime_error("usage: resume TABLE");
    // As if from the engine's own archive.
    std::ifstream file(argv[1], std::ios::binary);
    std::vector<uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
    Table table;
    check(yarnspool_table_borrow_bytes(bytes.data(), bytes.size(), &table.handle));
    resume(table, play_to_choice(table));
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
