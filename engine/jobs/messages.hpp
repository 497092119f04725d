#pragma once

// Questions and answers on their way between a worker and its parent.

#include <amk/engine/session.hpp>
#include <amk/support/worker.hpp>

#include <bit>

namespace amk {

/// What a Session is asked.
struct Question {
  bool optimizes = false;
  std::vector<Lit> assumptions = {};
  Hint hint = {};
};

enum class Topic : char {
  comment,
  question,
  solution,
  standing,
  core,
  rows,
  clauses,
  proof,
  units
};

/// Plain values as they lie in memory, after their topic.
struct Message {
  std::string bytes;

  explicit Message(Topic topic) { put(topic); }
  template <class Item>
  Message& put(const Item& item) {
    bytes.append(reinterpret_cast<const char*>(&item), sizeof(item));
    return *this;
  }
  template <class Items>
  Message& put_all(const Items& items) {
    const auto raw = std::as_bytes(std::span(items));
    put(items.size()).bytes.append(reinterpret_cast<const char*>(raw.data()), raw.size());
    return *this;
  }
};

struct MessageReader {
  std::string_view rest;

  template <class Item>
  Item take() {
    std::array<char, sizeof(Item)> raw{};
    rest.remove_prefix(rest.copy(raw.data(), raw.size()));
    return std::bit_cast<Item>(raw);
  }
  template <class Item>
  std::vector<Item> take_all() {
    // An item, such as a literal, may have no default value.
    std::vector<Item> items(take<std::size_t>(), MessageReader().take<Item>());
    rest.remove_prefix(
        rest.copy(reinterpret_cast<char*>(items.data()), std::span(items).size_bytes()));
    return items;
  }
};

std::string solution_message(const Assignment& values);
/// Throws WrongAnswer unless it is a solution of the model.
Assignment checked_solution(std::string_view bytes, const Model& model);

// For the worker.
std::function<void(const std::string&)> comment_sender(const Send& send);
OnProgress progress_sender(const Send& send);
Answer send_answer(const Solution& found, const Send& send);
Answer send_answer(Session& session, const Question& question, const Send& send);

/// For the parent: keeps `state` up to date from those messages. It borrows the first three.
Send answer_receiver(const Model& model, const Question& question, Optimum& state,
                     const OnProgress& on_progress);

}  // namespace amk
