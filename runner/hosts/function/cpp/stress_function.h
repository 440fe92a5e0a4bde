/* The harness for a C++ function: one JSON value on a line for each argument, and the result as JSON.
 * stress has checked the input against the signature, so this checks nothing.
 *
 * It includes little, since contest code often has globals named `read`, `dup` or `y1`. */
#pragma once

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "stress_descriptors.h"

namespace stress {

constexpr std::size_t most_nodes = 2000000;

template <class T> using Plain = typename std::decay<T>::type;
template <class T> using IfNumber = typename std::enable_if<std::is_arithmetic<T>::value>::type;

/* A tree whose nodes also have a `next` is still read as a tree, since `int` suits the 0 better than `long` does. */
template <class Node> auto links(Node *node, long) -> std::vector<decltype(&node->next)> { return {&node->next}; }
template <class Node> auto links(Node *node, int) -> std::vector<decltype(&node->left)> {
    return {&node->left, &node->right};
}

/* An integer or null. */
struct Slot {
    bool is_null;
    long long value;
};

/* It is the program's first global, so that all the others start and end while prints go to standard error. */
class Call {
  public:
    Call() : saved_output(stress_dup(1)) {
        char chunk[4096];
        while (const std::size_t length = std::fread(chunk, 1, sizeof chunk, stdin)) input.append(chunk, length);
        at = input.c_str();
        stress_dup2(2, 1);
    }

    ~Call() {
        std::cout.flush();
        std::fflush(stdout);
        stress_dup2(saved_output, 1);
        stress_close(saved_output);
        std::fwrite(output.data(), 1, output.size(), stdout);
    }

    template <class T> IfNumber<T> get(T &number) {
        char *end = nullptr;
        next();
        number = std::is_same<T, double>::value ? static_cast<T>(std::strtod(at, &end))
                                                : static_cast<T>(std::strtold(at, &end));
        at = end;
    }

    void get(bool &truth) {
        truth = next() == 't';
        at += truth ? 4 : 5;
    }

    void get(Slot &slot) {
        slot = next() == 'n' ? Slot{true, 0} : Slot{false, get<long long>()};
        at += slot.is_null ? 4 : 0;
    }

    void get(char &character) { character = get<std::string>()[0]; }

    void get(std::string &text) {
        for (next(), ++at; *at != '"'; ++at) {
            if (*at != '\\') {
                text += *at;
            } else if (*++at == 'u') {
                text += static_cast<char>(std::stoi(std::string(at + 1, 4), nullptr, 16));
                at += 4;
            } else {
                text += *at == 'n' ? '\n' : *at == 't' ? '\t' : *at;
            }
        }
        ++at;
    }

    template <class T> void get(std::vector<T> &items) {
        for (next(), ++at; next() != ']';) items.push_back(get<T>());
        ++at;
        // With no spare room, the sanitizers see an index just past the end.
        items.shrink_to_fit();
    }

    template <class Node> void get(Node *&first) {
        std::vector<Node *> nodes;
        for (next(), ++at; next() != ']';) {
            nodes.push_back(*at == 'n' ? nullptr : new Node(get<decltype(first->val)>()));
            at += nodes.back() ? 0 : 4;
        }
        ++at;
        std::size_t child = 1;
        for (Node *node : nodes) {
            if (!node) continue;
            for (Node **link : links(node, 0)) *link = child < nodes.size() ? nodes[child++] : nullptr;
        }
        first = nodes.empty() ? nullptr : nodes[0];
    }

    template <class T> T get() {
        T value{};
        get(value);
        return value;
    }

    bool has_input() { return next() != '\0'; }

    /* Goes past the next bracket. */
    void step() {
        next();
        ++at;
    }

    void write(const char *text) { output += text; }

    template <class T> void answer(const T &result) { put(result); }

    template <class T> void answer_prefix(std::vector<T> items, long long count) {
        if (count < 0 || count > static_cast<long long>(items.size())) {
            throw std::out_of_range(std::to_string(count) + " is no count of the list's first items");
        }
        items.resize(count);
        put(items);
    }

  private:
    long saved_output;
    std::string input, output;
    const char *at;

    char next() {
        while (*at == ' ' || *at == ',' || *at == '\n') ++at;
        return *at;
    }

    template <class T> IfNumber<T> put(T number) {
        if (std::is_integral<T>::value) {
            output += std::to_string(number);
            return;
        }
        // The fewest digits that give the same number again, as the other languages print it.
        char text[40];
        for (int digits = std::is_same<T, float>::value ? 6 : 15; digits <= 17; ++digits) {
            std::snprintf(text, sizeof text, "%.*g", digits, static_cast<double>(number));
            if (static_cast<double>(static_cast<T>(std::strtod(text, nullptr))) == static_cast<double>(number)) break;
        }
        const std::string shown = text;
        output += shown.find_first_not_of("-0123456789") == std::string::npos ? shown + ".0" : shown;
    }

    void put(Slot slot) { output += slot.is_null ? "null" : std::to_string(slot.value); }
    void put(bool truth) { output += truth ? "true" : "false"; }
    void put(char character) { put(std::string(1, character)); }

    void put(const std::string &text) {
        output += '"';
        for (const char character : text) {
            char escaped[8] = {'\\', character};
            const bool is_control = character >= 0 && character < ' ';
            if (is_control) std::snprintf(escaped, sizeof escaped, "\\u%04x", character);
            output += is_control || character == '"' || character == '\\' ? escaped : escaped + 1;
        }
        output += '"';
    }

    template <class T> void put(const std::vector<T> &items) {
        output += '[';
        for (std::size_t place = 0; place < items.size(); ++place) {
            output += place ? ", " : "";
            put(static_cast<const T &>(items[place]));
        }
        output += ']';
    }

    template <class Node> void put(Node *first) {
        std::vector<Node *> nodes{first};
        for (std::size_t place = 0; place < nodes.size(); ++place) {
            if (place > most_nodes) throw std::length_error("the returned nodes form a cycle");
            if (!nodes[place]) continue;
            for (Node **link : links(nodes[place], 0)) nodes.push_back(*link);
        }
        while (!nodes.empty() && !nodes.back()) nodes.pop_back();
        output += '[';
        for (std::size_t place = 0; place < nodes.size(); ++place) {
            output += place ? ", " : "";
            nodes[place] ? put(nodes[place]->val) : void(output += "null");
        }
        output += ']';
    }
};

static Call call;

}  // namespace stress
